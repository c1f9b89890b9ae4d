// A thread that has left an inner loop keeps its count, if the outer loop still needs it.
// RUN: cuclid-nvcc %s -o %t
// RUN: env CUCLID_VECTORS=always %t | FileCheck %s
// CHECK: 0 wrong
#include <cstdio>

__managed__ int sums[32];

__global__ void count(int rounds) {
  int i = 0, sum = 0, round = 0;
  do {
    sum += i;
    for (i = threadIdx.x; i < 40; i += 16) sum += __ballot_sync(__activemask(), 0);
  } while (++round < rounds);
  sums[threadIdx.x] = sum;
}

int main() {
  count<<<1, 32>>>(2);
  if (cudaDeviceSynchronize()) return 1;
  int wrong = 0;
  for (int t = 0; t < 32; t++) wrong += sums[t] != t + (55 - t) / 16 * 16;
  printf("%d wrong\n", wrong);
}
