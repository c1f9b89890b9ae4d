// Without SVM, a pointer into an allocation is passed as a sub-buffer, which must last until the launch is enqueued.
// The variable has the C library spoil what is freed.
// RUN: cuclid-nvcc %s -o %t
// RUN: env MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 %oclgrind %t | FileCheck %s
// CHECK: 0 7 8 no error
#include <cstdio>

__global__ void store(int *first, int *second) { *first = 7, *second = 8; }

int main() {
  int *cells, seen[3 * 64];
  cudaMalloc(&cells, sizeof seen);
  cudaMemset(cells, 0, sizeof seen);
  store<<<1, 1>>>(cells + 64, cells + 128);
  cudaMemcpy(seen, cells, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d %d %d %s\n", seen[0], seen[64], seen[128], cudaGetErrorString(cudaGetLastError()));
}
