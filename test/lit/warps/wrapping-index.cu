// An unsigned index may wrap between neighbouring threads. Vectors take it not to, so a CPU runs loops once an array is
// long enough for both ends to be in it.
// RUN: env CUCLID_VECTORS=always cuclid run %s | FileCheck %s
// CHECK: short: 0 1 2 31
// CHECK: long: 1 5 6 32
#include <cstdio>

__global__ void mark(unsigned char *bytes, unsigned start, unsigned from) {
  if (threadIdx.x >= from) bytes[start + threadIdx.x] = threadIdx.x + 1 - from;
}

static int at(const unsigned char *bytes, size_t index) {
  unsigned char byte = 0;
  cudaMemcpy(&byte, bytes + index, 1, cudaMemcpyDeviceToHost);
  return byte;
}

int main() {
  unsigned char *bytes;
  cudaMalloc(&bytes, 64);
  cudaMemset(bytes, 0, 64);
  mark<<<1, 32>>>(bytes, -1u, 1);
  printf("short: %d %d %d %d\n", at(bytes, 31), at(bytes, 0), at(bytes, 1), at(bytes, 30));

  if (cudaMalloc(&bytes, 1ul << 32)) return 1;
  mark<<<1, 32>>>(bytes, -5u, 0);
  printf("long: %d %d %d %d\n", at(bytes, -5u), at(bytes, -1u), at(bytes, 0), at(bytes, 26));
}
