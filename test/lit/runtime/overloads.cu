// The C++ forms of the API, the per-thread default stream and the driver's queries work together.
// RUN: cuclid-nvcc --default-stream per-thread %s -lcuda -o %t && %t | FileCheck %s
#include <cstdio>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>

__device__ float total;
__device__ int used_only_by_the_host = 3;

__global__ void __launch_bounds__(96) add(float amount) { atomicAdd(&total, amount); }

int main() {
  nvtxRangePushA("main");
  cudaProfilerStart();

  int grid, block;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, add);
  printf("block fits: %d\n", grid > 0 && block > 0 && block <= 96);
  // CHECK: block fits: 1

  // Only a per-thread default stream can be captured.
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaLaunchConfig_t config = {2, 4};
  cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);
  cudaLaunchKernelEx(&config, add, 2); // 2 becomes a float
  add<<<1, 1>>>(0.5f);
  cudaStreamEndCapture(cudaStreamPerThread, &graph);

  float sum = 0;
  cudaGraphNode_t nodes[2], read;
  size_t count = 2;
  cudaGraphGetNodes(graph, nodes, &count);
  cudaGraphAddMemcpyNodeFromSymbol(&read, graph, nodes, count, &sum, total, sizeof sum, 0, cudaMemcpyDeviceToHost);
  cudaGraphInstantiate(&exec, graph, nullptr, nullptr, 0);
  cudaGraphLaunch(exec, 0);
  cudaThreadSynchronize();
  printf("sum: %g\n", sum);
  // CHECK-NEXT: sum: 16.5

  int value = 0;
  cudaMemcpyFromSymbol(&value, used_only_by_the_host, sizeof value);
  printf("value: %d\n", value);
  // CHECK-NEXT: value: 3

  char *memory;
  CUdeviceptr base = 0;
  size_t size = 0;
  CUdevice device;
  cudaMalloc(&memory, 100);
  int early = cuDeviceGet(&device, 0);
  cuInit(0);
  cuMemGetAddressRange(&base, &size, (CUdeviceptr)memory + 7);
  cuDeviceGetAttribute(&value, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 0);
  printf("driver: %d %d %d %zu %d\n", early, cuDeviceGet(&device, 99), base == (CUdeviceptr)memory, size, value);
  // CHECK-NEXT: driver: 3 101 1 100 32

  nvtxRangePop();
  puts(cudaGetErrorName(cudaGetLastError()));
  // CHECK-NEXT: cudaSuccess
}
