// Constants become macros, and must not catch the names that the cpu text uses; nor may a variable hide a function.
// RUN: env CUCLID_VECTORS=always cuclid run %s | grep -x 60
// RUN: env CUCLID_VECTORS=never cuclid run %s | grep -x 60
#include <cstdio>

constexpr int width = 3, limit = 4, number = 5, lo = 6, hi = 7, begin = 1;
__managed__ float a[32];

__global__ void k() {
  bool exp = a[0] == 0;
  float sum = expf(a[threadIdx.x]) + width + limit + number + lo + hi + begin + exp;
  __syncthreads();
  a[threadIdx.x] = sum + __shfl_xor_sync(~0u, blockDim.x, 1);
}

int main() {
  k<<<1, 32>>>();
  cudaDeviceSynchronize();
  printf("%g\n", a[7]);
}
