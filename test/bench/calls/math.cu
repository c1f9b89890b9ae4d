// Prints the milliseconds that 2^28 calls of each math function take: the best of three launches.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

template <class T, class Function> __global__ void repeat(T *out, Function function) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T x = T(0.1) + i * T(1e-7), sum = 0;
  for (int round = 0; round < 256; round++, x += T(0.002))
    sum += function(x);
  out[i] = sum;
}

template <class T, class Function> void measure(const char *name, void *out, Function function) {
  double best = 1e30;
  for (int launch = 0; launch < 4; launch++) {
    auto start = std::chrono::steady_clock::now();
    repeat<<<4096, 256>>>((T *)out, function);
    if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess)
      std::exit(1);
    best = std::min(best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::printf("%-10s %-7s %8.3f\n", name, sizeof(T) == 4 ? "float" : "double", best);
}

#define MEASURE(name, value)                                                                                           \
  struct name##_of {                                                                                                   \
    __device__ float operator()(float x) const { return value; }                                                       \
    __device__ double operator()(double x) const { return value; }                                                     \
  };                                                                                                                   \
  static const int name##_measured = (measure<float>(#name, out, name##_of()), measure<double>(#name, out, name##_of()), 0);

static void *const out = [] {
  void *room;
  cudaMalloc(&room, 4096 * 256 * sizeof(double));
  return room;
}();

MEASURE(divide, (x + 1) / x)
MEASURE(sqrt, sqrt(x))
MEASURE(rsqrt, rsqrt(x))
MEASURE(cbrt, cbrt(x))
MEASURE(exp, exp(x))
MEASURE(exp2, exp2(x))
MEASURE(expm1, expm1(x))
MEASURE(log, log(x))
MEASURE(log2, log2(x))
MEASURE(log10, log10(x))
MEASURE(log1p, log1p(x))
MEASURE(pow, pow(x, x))
MEASURE(square, pow(x, decltype(x)(2)))
MEASURE(sin, sin(x))
MEASURE(cos, cos(x))
MEASURE(tan, tan(x))
MEASURE(sinpi, sinpi(x))
MEASURE(asin, asin(x))
MEASURE(acos, acos(x))
MEASURE(atan, atan(x))
MEASURE(atan2, atan2(x, x + 1))
MEASURE(sinh, sinh(x))
MEASURE(tanh, tanh(x))
MEASURE(erf, erf(x))
MEASURE(erfc, erfc(x))
MEASURE(lgamma, lgamma(x))
MEASURE(fmod, fmod(x + 3, x))
MEASURE(hypot, hypot(x, x + 1))
MEASURE(round, round(x))
MEASURE(to_int, int(x * 1000))

int main() {}
