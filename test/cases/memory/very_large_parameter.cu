// A struct of nearly 32 KB, with a pointer inside, passes by value and may be changed by each thread.
#include <cstdio>

struct Huge { int *out; int cells[8000]; };

__device__ int ends(const Huge &h, int i) { return h.cells[i] + h.cells[7999 - i]; }
__global__ void reads(const Huge h, int bias) { h.out[threadIdx.x] = ends(h, threadIdx.x * 31) + bias; }
__global__ void changes(Huge h) {
  h.cells[threadIdx.x] = -1;
  h.out[threadIdx.x] += h.cells[0] + h.cells[1];
}

int main() {
  static Huge h;
  int host[256];
  for (int i = 0; i < 8000; i++) h.cells[i] = i * i % 1013 + 5;
  cudaMalloc(&h.out, sizeof host);
  reads<<<64, 256>>>(h, 7);
  changes<<<1, 4>>>(h);
  if (cudaMemcpy(host, h.out, sizeof host, cudaMemcpyDeviceToHost) || cudaGetLastError()) return 1;
  printf("%d %d %d %d\n", host[0], host[1], host[2], host[255]);
}
