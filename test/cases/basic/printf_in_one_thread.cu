// A branch leaves one thread, which prints a value made from its index.
#include <cstdio>

__global__ void speak() {
  if (threadIdx.x == 3) printf("%d %d\n", 7, 700 + threadIdx.x);
}

int main() {
  speak<<<1, 4>>>();
  return cudaDeviceSynchronize();
}
