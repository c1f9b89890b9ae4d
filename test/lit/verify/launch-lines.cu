// Each way to launch has its line in the report.
// RUN: not cuclid verify %s 2>&1 | FileCheck %s
#include <cstdio>
#define TRY(call) do { if (call) printf("%s failed\n", #call); } while (0)
template <int N> __global__ void race() { __shared__ int last; last = threadIdx.x; }
template <class Kernel> void extended(Kernel kernel) {
  cudaLaunchConfig_t config = {1, 2};
  ::cudaLaunchKernelEx(&config, kernel);
}
int main() {
  TRY(cudaLaunchKernel(race<1>, 1, 2, nullptr, 0, 0));
  extended(race<2>);
  // CHECK-DAG: {{^}}cudaLaunchKernel(race<1>, 0, 2, nullptr, 0, 0) failed
  TRY(cudaLaunchKernel(race<1>, 0, 2, nullptr, 0, 0));
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  race<3><<<1, 2, 0, stream>>>();
  cudaStreamEndCapture(stream, &graph);
  cudaKernelNodeParams params = {(void *)race<4>, 1, 2};
  cudaGraphNode_t node;
  cudaGraphAddKernelNode(&node, graph, nullptr, 0, &params);
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, stream);
  cudaDeviceSynchronize();
}
