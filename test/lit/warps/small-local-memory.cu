// A block with more shared memory than the device has local memory still runs.
// RUN: cuclid-nvcc %s -o %t
// RUN: CUCLID_LOG=1 %oclgrind --local-mem-size 1024 %t 2>&1 | FileCheck %s
#include <cstdio>

// CHECK-DAG: launch count: target cpu
// CHECK-DAG: 0: 16 528.0 1 63
// CHECK-DAG: 1: 16 528.0 1 63
__global__ void count(int *sink) {
  __shared__ int bins[1000];
  __shared__ float sum;
  extern __shared__ unsigned ranks[];
  int t = threadIdx.x;
  if (t < 4) bins[t * 300] = 0;
  if (t == 0) sum = 0;
  __syncthreads();
  // The space of this pointer is known only at run time.
  int *bin = t < 64 ? &bins[t % 4 * 300] : sink;
  atomicAdd(bin, 1);
  if (t <= 32) atomicAdd(&sum, float(t));
  ranks[t * 100] = t;
  __syncthreads();
  if (t == 0) printf("%d: %d %.1f %u %u\n", blockIdx.x, bins[900], sum, ranks[100], ranks[6300]);
}

int main() {
  int *sink;
  cudaMalloc(&sink, sizeof *sink);
  count<<<2, 64, 6400 * sizeof(unsigned)>>>(sink);
  return cudaDeviceSynchronize();
}
