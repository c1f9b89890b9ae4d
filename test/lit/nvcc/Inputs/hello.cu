#include <stdio.h>

__global__ void greet(int n) { printf("hello %d\n", n); }

int main() {
  greet<<<1, 1>>>(42);
  return cudaDeviceSynchronize();
}
