// An unsigned index into shared memory may have wrapped below zero.
// RUN: %translate && FileCheck %s < %cl
// RUN: cuclid run %t/input.cu | FileCheck %s --check-prefix=OUT
#include <cstdio>

__global__ void k(int *out) {
  __shared__ int cells[64];
  unsigned t = threadIdx.x;
  // CHECK: cells[t] = t;
  // CHECK: cells[t + 32] =
  cells[t] = t;
  cells[t + 32] = t + 32;
  __syncthreads();
  const int *middle = cells + 32;
  unsigned left = t - 2;
  // CHECK: middle[(int)(t - 1)] + 100 * middle[(int)~t] + 10000 * *(middle + (int)left)
  int sum = middle[t - 1] + 100 * middle[~t] + 10000 * *(middle + left);
  // CHECK: out[31 - t] = sum;
  out[31 - t] = sum;
}

// OUT: 303131 313032
int main() {
  int *out;
  cudaMallocManaged(&out, 32 * sizeof(int));
  k<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  printf("%d %d\n", out[31], out[30]);
}
