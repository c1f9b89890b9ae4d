// RUN: %translate --target portable && FileCheck %s < %cl
// RUN: cuclid run %t/input.cu 2>&1 | FileCheck %s --check-prefix=SMALL
// RUN: cuclid run %t/input.cu -- 65536 2>&1 | FileCheck %s --check-prefix=LARGE
#include <cstdio>
#include <cstdlib>

// CHECK:       static int plain(int n) { return n + 1; }
// CHECK-LABEL: static int sum(
// CHECK:       enter_sum:
// CHECK:         frame[1].n = frame->n - 1;
// SMALL:       input.cu:[[#@LINE+4]]: 'sum' ran out of stack
// SMALL:       failed 1
// LARGE:       failed 0, sum 501500
__device__ int plain(int n) { return n + 1; }
__device__ int sum(int n) { return n ? plain(n) + sum(n - 1) : 0; }
__global__ void deep(int *out, int n) { *out = sum(n); }

int main(int argc, char **argv) {
  if (argc > 1) cudaDeviceSetLimit(cudaLimitStackSize, atoi(argv[1]));
  int *out, total = 0;
  cudaMalloc(&out, sizeof total);
  deep<<<1, 1>>>(out, 1000);
  bool failed = cudaMemcpy(&total, out, sizeof total, cudaMemcpyDeviceToHost) != cudaSuccess;
  printf("failed %d, sum %d\n", failed, total);
}
