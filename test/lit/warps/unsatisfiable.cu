// A mask that can never be satisfied fails the launch with its line, and does not hang.
// RUN: %strip %s > %t.cu
// RUN: for target in portable cpu; do for form in masked looping resumable; do \
// RUN:   CUCLID_TARGET=$target cuclid run %t.cu -- $form 2>&1 | FileCheck %s --check-prefixes=CHECK,${form^^} || exit 1; \
// RUN: done; done
// RUN: for form in masked looping; do \
// RUN:   CUCLID_TARGET=portable CUCLID_BANKS=always oclgrind cuclid run %t.cu -- $form 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,${form^^} || exit 1; \
// RUN: done
#include <cstdio>

__global__ void masked(int *a) {
  // MASKED: .cu:[[@LINE+1]]: the mask names a thread that went to another
  if (threadIdx.x < 8) a[threadIdx.x] = __shfl_sync(~0u, 1, 0);
  __syncthreads();
}

__global__ void looping(int *a) {
  // LOOPING: .cu:[[@LINE+1]]: the mask names a thread that went to another
  if (a[threadIdx.x] == 0 && threadIdx.x < 8) __syncwarp();
  while (__any_sync(~0u, true)) {}
}

__global__ void resumable(int *a) {
  if (threadIdx.x < 8)
    __syncthreads();
  else
    // RESUMABLE: .cu:[[@LINE+1]]: the mask names a thread that went to another
    *a = __ballot_sync(~0u, 1);
}

int main(int, char **argv) {
  int *a;
  cudaMalloc(&a, 256);
  cudaMemset(a, 0, 256);
  (argv[1][0] == 'm' ? masked : argv[1][0] == 'l' ? looping : resumable)<<<1, 64>>>(a);
  // CHECK: cudaErrorLaunchFailure
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
