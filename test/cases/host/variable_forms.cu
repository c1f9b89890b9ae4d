// The symbol API and __managed__ names reach each variable, however it is declared.
#include <cstdio>

extern __constant__ int early[2];
__device__ volatile int first = 3, *second;
namespace space {
static __device__ struct { int x; } unnamed = {4};
__managed__ int one = 5, many[2] = {6, 7};
} // namespace space
template <class T> __device__ T typed = T(8);
extern "C" {
__device__ int plain = 9;
}

__global__ void kernel() {
  first += early[1] + space::unnamed.x + typed<short> + plain + !second;
  space::many[1] += space::one;
}

int main() {
  int twenty = 20, total = 0;
  short thirty = 30;
  cudaMemcpyToSymbol(early, &twenty, sizeof twenty, sizeof(int));
  cudaMemcpyToSymbol(space::unnamed, &twenty, sizeof twenty);
  cudaMemcpyToSymbol(typed<short>, &thirty, sizeof thirty);
  space::one *= 10;
  kernel<<<1, 1>>>();
  cudaMemcpyFromSymbol(&total, first, sizeof total);
  cudaDeviceSynchronize();
  printf("%d %d %zu\n", total, space::many[1], sizeof space::many);
}
