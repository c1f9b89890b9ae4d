// Calls resolve to the types that nvcc gives them, in device and in host code,
// and the C library's names still work as plain functions.
// FLAGS: --expt-relaxed-constexpr
#include "Inputs/support.h"

#include <algorithm>
#include <math_constants.h>
#include <memory>
#include <type_traits>

#define IS(Type, ...)                                                          \
  static_assert(std::is_same<decltype(__VA_ARGS__), Type>::value, #__VA_ARGS__)

constexpr int Count = 20;

__host__ __device__ void evaluate(float x, int n, double *out) {
  IS(float, sin(x));
  IS(float, std::atan2(x, x));
  IS(float, rsqrt(x));
  IS(float, exp10(x));
  IS(float, abs(x));
  IS(double, pow(x, n));
  IS(double, sqrt(n));
  IS(double, copysign(x, 1.0));
  IS(double, max(x, 1.0));
  IS(unsigned, min(n, 1u));
  IS(unsigned long, min(1L, sizeof n));
  IS(int, min('a', short(n)));
  IS(long long, std::abs(1LL));
  IS(bool, isnan(x));

  float sine, cosine;
  sincos(x, &sine, &cosine);
  const double results[Count] = {
      pow(x, n),          sqrt(n * n),
      std::fmax(x, n),    std::floor(n),
      std::hypot(x, 1.0), std::ldexp(n, 2),
      double(min(n, 7u)), max(x, NAN),
      min(x, -CUDART_PI), double(std::abs(n) - 4),
      sine + cosine,      double(std::signbit(x) + 2 * std::isfinite(n)),
      rsqrt(x),           rcbrt(x),
      sinpi(x),           cospif(x),
      erfinv(x),          erfcx(x),
      normcdf(x),         normcdfinv(x)};
  memcpy(out, results, sizeof results);
}

__global__ void onDevice(float x, int n, double *out) { evaluate(x, n, out); }

template <class F> __device__ float apply(F f, float x) { return f(x); }

__global__ void asValues(float *values) {
  float (*chosen)(float) = values[0] > 0 ? sqrtf : fabsf;
  values[0] = chosen(values[0]);
  values[1] = apply(floorf, values[1]);
}

static void print(const double *results) {
  for (int i = 0; i < Count; i++)
    printf("%.5g%c", results[i], i + 1 < Count ? ' ' : '\n');
}

int main() {
  double *out = zeros<double>(Count);
  onDevice<<<1, 1>>>(0.25f, -3, out);
  print(download(out, Count).data());

  std::unique_ptr<double, decltype(&free)> host(
      (double *)malloc(Count * sizeof(double)), free);
  evaluate(0.25f, -3, host.get());
  print(host.get());

  float *values = upload<float>({6.25f, -1.5f});
  asValues<<<1, 1>>>(values);
  std::vector<float> results = download(values, 2);
  std::transform(results.begin(), results.end(), results.begin(), fabsf);
  printf("%g %g\n", results[0], results[1]);
}
