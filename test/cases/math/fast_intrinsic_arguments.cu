// The fast intrinsics take a float, so any other argument is converted.
#include <cstdio>

__global__ void convert(int whole, double precise, char small) {
  printf("%.2f %.2f %.2f\n", __log2f(whole), __logf(precise), __log10f(small));
  printf("%.2f %.2f %.2f\n", __sinf(whole), __cosf(precise), __tanf(small / 8));
  printf("%.2f %.2f\n", __expf(precise), __exp10f(whole / 4));
}

int main() {
  convert<<<1, 1>>>(8, 2.0, 10);
  return cudaDeviceSynchronize();
}
