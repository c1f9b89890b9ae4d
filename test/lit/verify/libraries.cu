// The reference runs libcu++'s atomics, and the math functions that LLVM does not list.
// REQUIRES: cccl
// RUN: cuclid verify %s --strict 2>&1 | FileCheck %s
// CHECK: 96 0.157 0.693
// CHECK: passed: 1 launch
#include <cstdio>
#include <cuda/atomic>

__global__ void count(unsigned long long *total, double one) {
  cuda::atomic_ref<unsigned long long, cuda::thread_scope_device> shared(*total);
  shared += 3;
  __syncthreads();
  if (threadIdx.x == 0) printf("%llu %.3f %.3f\n", shared.load(), erfc(one), lgammaf(3 * one));
}

int main() {
  unsigned long long *total;
  cudaMalloc(&total, sizeof *total);
  cudaMemset(total, 0, sizeof *total);
  count<<<1, 32>>>(total, 1);
  cudaDeviceSynchronize();
}
