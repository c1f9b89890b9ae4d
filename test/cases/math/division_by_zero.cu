// Integer divisions that CUDA leaves unspecified give NVIDIA's values, and do not stop the program.
#include <cstdio>

template <class T> __global__ void divide(T first, T step, T divisor, T *out) {
  T x = first + threadIdx.x * step;
  out += 3 * threadIdx.x;
  out[0] = x / divisor;
  out[1] = out[2] = x;
  if (divisor) // A remainder by zero varies with what nvcc makes of the code around it.
    out[1] %= divisor;
  *(out += 2) /= divisor;
}

template <class T> void show(const char *type, T first, T step, T divisor) {
  T *out, seen[6];
  cudaMalloc(&out, sizeof seen);
  divide<<<1, 2>>>(first, step, divisor, out);
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%s by %lld:", type, (long long)divisor);
  for (T value : seen)
    printf(" %lld", (long long)value);
  printf("\n");
}

int main() {
  for (int divisor : {0, -1}) {
    show<int>("int", -2147483647 - 1, 7, divisor);
    show<unsigned>("unsigned", 0, 7, divisor);
    show<long>("long", -9223372036854775807 - 1, 7, divisor);
    show<unsigned long>("unsigned long", 7, 1ul << 40, divisor);
  }
}
