// Arithmetic and conversions that name a rounding mode give the bits that the
// host's arithmetic gives in that mode, and are never fused.
#include "Inputs/support.h"

#include <cfenv>

#define MODES(name, ...)                                                       \
  *out++ = name##_rn(__VA_ARGS__), *out++ = name##_rz(__VA_ARGS__),            \
  *out++ = name##_ru(__VA_ARGS__), *out++ = name##_rd(__VA_ARGS__)

constexpr int Results = 4 * 14;

/// Mostly more bits than a double holds.
template <class T> __host__ __device__ long long whole(T x, T y) {
  unsigned long long a = 0, b = 0;
  memcpy(&a, &x, sizeof x);
  memcpy(&b, &y, sizeof y);
  return (long long)(a * 0x9e3779b97f4a7c15) >> b % 48;
}

__global__ void evaluate(const Operands<float> *in, const double *wide,
                         float *out) {
  auto [x, y, z] = in[blockIdx.x];
  out += blockIdx.x * Results;
  MODES(__fadd, x, y), MODES(__fsub, x, y), MODES(__fmul, x, y);
  MODES(__fdiv, x, y), MODES(__frcp, x), MODES(__fsqrt, x);
  MODES(__fmaf, x, y, z);
  MODES(__fadd, x * y, z), *out++ = __fmul_rn(x, y) + z, out += 3;
  MODES(__ll2float, whole(x, y)), MODES(__ull2float, whole(x, y));
  MODES(__int2float, whole(x, y)), MODES(__uint2float, whole(x, y));
  MODES(__double2float, wide[blockIdx.x]);
}

__global__ void evaluate(const Operands<double> *in, const double *,
                         double *out) {
  auto [x, y, z] = in[blockIdx.x];
  out += blockIdx.x * Results;
  MODES(__dadd, x, y), MODES(__dsub, x, y), MODES(__dmul, x, y);
  MODES(__ddiv, x, y), MODES(__drcp, x), MODES(__dsqrt, x);
  MODES(__fma, x, y, z);
  MODES(__dadd, x * y, z), *out++ = __dmul_rn(x, y) + z, out += 3;
  MODES(__ll2double, whole(x, y)), MODES(__ull2double, whole(x, y));
}

template <class T> void check(int count) {
  std::vector<Operands<T>> in = operands<T>(count);
  // Sums that nearly cancel, and products around the subnormal range.
  for (int k = 0; k < count / 2; k++) {
    T x = randomReal<T>(), y = randomReal<T>();
    if (k % 2)
      x *= std::numeric_limits<T>::min();
    in.push_back(
        {x, y, k % 3 ? -(x * y) : ldexp(x * y, int(randomBits() % 400) - 200)});
  }
  std::vector<double> wide;
  for (Operands<double> v : operands<double>(in.size()))
    wide.push_back(v.x);

  T *out = zeros<T>(in.size() * Results);
  evaluate<<<in.size(), 1>>>(upload(in), upload(wide), out);
  std::vector<T> results = download(out, in.size() * Results);

  // Volatile, so that the arithmetic stays between the changes of mode.
  volatile T x, y, z, product, wanted;
  volatile long long n;
  volatile double d;
  int row = 0;
  auto compare = [&](const char *name, auto operation, int modeCount = 4) {
    const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    Verdict<T> verdict;
    for (size_t k = 0; k < in.size(); k++) {
      x = in[k].x, y = in[k].y, z = in[k].z, product = x * y;
      n = whole(in[k].x, in[k].y), d = wide[k];
      for (int mode = 0; mode < modeCount; mode++) {
        fesetround(modes[mode]);
        wanted = operation();
        fesetround(FE_TONEAREST);
        T got = results[k * Results + 4 * row + mode];
        verdict.add(in[k], got, wanted, ulpsApart<T>(got, wanted));
      }
    }
    verdict.print(name, 0);
    row++;
  };
  compare("add", [&] { return x + y; });
  compare("sub", [&] { return x - y; });
  compare("mul", [&] { return x * y; });
  compare("div", [&] { return x / y; });
  compare("rcp", [&] { return 1 / x; });
  compare("sqrt", [&] { return std::sqrt(x); });
  compare("fma", [&] { return std::fma(x, y, z); });
  compare("add after a product", [&] { return product + z; });
  compare("mul before a sum", [&] { return product + z; }, 1);
  compare("from long long", [&] { return T((long double)n); });
  compare("from unsigned long long",
          [&] { return T((long double)(unsigned long long)n); });
  if (sizeof(T) == 8)
    return;
  compare("from int", [&] { return T((int)n); });
  compare("from unsigned", [&] { return T((unsigned)n); });
  compare("from double", [&] { return T(d); });
}

__global__ void reciprocalRoots(const Operands<float> *in, float *out) {
  out[blockIdx.x] = __frsqrt_rn(in[blockIdx.x].x);
}

void checkReciprocalRoots(int count) {
  std::vector<Operands<float>> in = operands<float>(count);
  float *out = zeros<float>(in.size());
  reciprocalRoots<<<in.size(), 1>>>(upload(in), out);
  std::vector<float> results = download(out, in.size());
  Verdict<float> verdict;
  for (size_t k = 0; k < in.size(); k++) {
    float wanted = 1 / sqrtl(in[k].x);
    verdict.add(in[k], results[k], wanted, ulpsApart(results[k], wanted));
  }
  verdict.print("rsqrt", 0);
}

int main(int argc, char **argv) {
  int count = argc > 1 ? atoi(argv[1]) : 10000;
  check<float>(count);
  checkReciprocalRoots(count);
  check<double>(count);
}
