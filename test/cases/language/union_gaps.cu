// A union's copy keeps the bytes that are gaps in its first member.
#include <cstdio>

struct Gapped { const char *text; int length; };
struct Pair { int *first, *second; };
union Either { Gapped gapped; Pair pair; };

__device__ __noinline__ int second_of(Either e) { return *e.pair.second; }
__device__ __noinline__ int length_of(Either e) { return e.gapped.length; }

__global__ void show(Either given) {
  Either copy = given, named = {{"four", 4}};
  printf("%d %d %d\n", *copy.pair.first, second_of(copy), length_of(named));
}

int main() {
  int values[] = {11, 22}, *device;
  cudaMalloc(&device, sizeof values);
  cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
  Either e;
  e.pair = {device, device + 1};
  show<<<1, 1>>>(e);
  return cudaDeviceSynchronize();
}
