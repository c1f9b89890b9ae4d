// Host and device see different declarations where the file tests __CUDA_ARCH__.
#include <cstdio>

#ifdef __CUDA_ARCH__
constexpr int Width = 32;
#define STEP 2
struct Scratch { long long a, b; };
#else
constexpr int Width = 1;
#define STEP 5
struct Scratch { char a, b; };
#endif

__global__ void kernel(int *out) {
#ifdef __CUDA_ARCH__
#define INSIDE 100
#else
#define INSIDE 200
#endif
  Scratch scratch{};
  *out = Width + STEP + INSIDE + sizeof scratch;
}

#define CONFIG <<<1, 1>>>
#define RUN(out) kernel CONFIG(out), printf("host: %d\n", Width + STEP + INSIDE)

int main() {
  int value = 0, *out;
  cudaMalloc(&out, sizeof value);
#ifndef __CUDA_ARCH__
  RUN(out);
#endif
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  printf("device: %d\n", value);
}
