#include "twice.cuh"
#include <stdio.h>

__global__ void fill(int *out) {
  out[0] = twice(1);
  out[1] = out[0] + 1;
  out[2] = out[1] + 1;
  out[3] = 7;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 4 * sizeof(int));
  fill<<<1, 1>>>(out);

  cudaDeviceSynchronize();
  printf("%d %d\n", out[0], out[3]);
}
