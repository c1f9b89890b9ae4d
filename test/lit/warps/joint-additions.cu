// Lanes that add to one cell get what they would have got in turn, with each sum rounded.
// RUN: env CUCLID_VECTORS=always cuclid run %s | FileCheck %s
// CHECK: 150 tickets, each taken once: 1
// CHECK: 16777216 150
#include <algorithm>
#include <cstdio>

__managed__ int next, taken[200];
__managed__ float full = 1 << 24;
__managed__ double last;

__global__ void add() {
  if (threadIdx.x % 4 == 1) return;
  taken[atomicAdd(&next, 1)]++;
  atomicAdd(&full, 1.0f);
  atomicAdd(&last, 1.0);
}

int main() {
  add<<<1, 200>>>();
  cudaDeviceSynchronize();
  printf("%d tickets, each taken once: %d\n", next, std::count(taken, taken + 150, 1) == 150);
  printf("%.0f %.0f\n", full, last);
}
