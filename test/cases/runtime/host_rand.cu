// The runtime leaves the sequence of rand() alone, though drivers' compilers use it.
#include <stdio.h>
#include <stdlib.h>

__global__ void add(int *sum, int value) { *sum += value; }

static void draw(void *value) { *(int *)value = rand() % 1000; }

int main() {
  int *sum, total = 0, drawn = 0;
  cudaMalloc(&sum, sizeof *sum);
  cudaMemset(sum, 0, sizeof *sum);
  printf("unseeded %d\n", rand());
  srand(7);
  for (int i = 0; i < 2000; ++i)
    add<<<1, 1>>>(sum, rand() % 1000);
  cudaLaunchHostFunc(0, draw, &drawn);
  cudaMemcpy(&total, sum, sizeof total, cudaMemcpyDeviceToHost);
  printf("sum %d, in a host function %d, then %d\n", total, drawn, rand());
}
