// The functions of <cmath> keep CUDA's documented error bounds and special
// values.
#include <climits>
#include <cmath>

// clang-format off
#define UNARY(ROW, name, ...) ROW(#name, F(name)(x), name##l(x), __VA_ARGS__)
#define BINARY(ROW, name, ...) ROW(#name, F(name)(x, y), name##l(x, y), __VA_ARGS__)
// Computed in the type itself, as rounding twice could be wrong.
#define EXACT(ROW, name, ...) ROW(#name, F(name)(__VA_ARGS__), [](auto... v) { return name(T(v)...); }(__VA_ARGS__), 0, 0)

#define FUNCTIONS(ROW) \
  UNARY(ROW, acos, 2, 2) UNARY(ROW, acosh, 4, 3) UNARY(ROW, asin, 2, 2) UNARY(ROW, asinh, 3, 3) \
  UNARY(ROW, atan, 2, 2) UNARY(ROW, atanh, 3, 2) BINARY(ROW, atan2, 3, 2) \
  UNARY(ROW, cos, 2, 2) UNARY(ROW, cosh, 2, 1) UNARY(ROW, sin, 2, 2) UNARY(ROW, sinh, 3, 2) \
  UNARY(ROW, tan, 4, 2) UNARY(ROW, tanh, 2, 1) \
  UNARY(ROW, exp, 2, 1) UNARY(ROW, exp2, 2, 1) UNARY(ROW, exp10, 2, 1) UNARY(ROW, expm1, 1, 1) \
  UNARY(ROW, log, 1, 1) UNARY(ROW, log2, 1, 1) UNARY(ROW, log10, 2, 1) UNARY(ROW, log1p, 1, 1) \
  UNARY(ROW, cbrt, 1, 1) BINARY(ROW, hypot, 3, 2) \
  UNARY(ROW, erf, 2, 2) UNARY(ROW, erfc, 4, 5) UNARY(ROW, tgamma, 5, 10) \
  EXACT(ROW, ceil, x) EXACT(ROW, floor, x) EXACT(ROW, trunc, x) EXACT(ROW, round, x) \
  EXACT(ROW, rint, x) EXACT(ROW, nearbyint, x) EXACT(ROW, logb, x) EXACT(ROW, fabs, x) \
  EXACT(ROW, sqrt, x) EXACT(ROW, fdim, x, y) EXACT(ROW, fmod, x, y) EXACT(ROW, remainder, x, y) \
  EXACT(ROW, nextafter, x, y) EXACT(ROW, fma, x, y, z) \
  ROW("x / y", x / y, T(x) / T(y), 0, 0) \
  ROW("pow", F(pow)(x, y), std::isinf(x) ? pow(double(x), double(y)) : powl(x, y), 4, 2) \
  ROW("lgamma", F(lgamma)(x), Reference(lgammal(x), x > -10.001 && x < -2.264 ? 1e-5 : 0, \
                                        x > -23.0001 && x < -2.2637 ? 1e-13 : 0), 6, 4) \
  ROW("fmin", F(fmin)(x, y), Reference(fminl(x, y), x == y ? 1e-50 : 0, x == y ? 1e-320 : 0), 0, 0) \
  ROW("fmax", F(fmax)(x, y), Reference(fmaxl(x, y), x == y ? 1e-50 : 0, x == y ? 1e-320 : 0), 0, 0) \
  ROW("copysign", F(copysign)(x, y == y ? y : 1), copysignl(x, y == y ? y : 1), 0, 0) \
  ROW("sincos's sine", (F(sincos)(x, &u, &t), u), sinl(x), 2, 2) \
  ROW("sincos's cosine", t, cosl(x), 2, 2) \
  ROW("ldexp", F(ldexp)(x, n), ldexpl(x, n), 0, 0) \
  ROW("scalbn", F(scalbn)(x, n), ldexpl(x, n), 0, 0) \
  ROW("scalbln", F(scalbln)(x, n % 3 ? n : n * (1L << 32)), scalblnl(x, n % 3 ? n : n * (1L << 32)), 0, 0) \
  ROW("ilogb", F(ilogb)(x), x == 0 || x != x ? INT_MIN : ilogbl(x), 0, 0) \
  ROW("frexp", F(frexp)(x, &i), frexpl(x, &n), 0, 0) \
  ROW("frexp's exponent", i, (frexpl(x, &n), n), 0, 0) \
  ROW("modf", F(modf)(x, &t), modfl(x, &y), 0, 0) \
  ROW("modf's whole part", t, truncl(x), 0, 0) \
  ROW("remquo", F(remquo)(x, y, &i), remainder(T(x), T(y)), 0, 0) \
  ROW("remquo's quotient", isfinite(x) && fabs(y) > 0 ? i : 0, (n = 0, remquol(x, y, &n), n % 8), 0, 0) \
  ROW("lrint", fabs(x) < 1e18f ? F(lrint)(x) : 0, fabsl(x) < 1e18f ? lrintl(x) : 0, 0, 0) \
  ROW("llround", fabs(x) < 1e18f ? F(llround)(x) : 0, fabsl(x) < 1e18f ? llroundl(x) : 0, 0, 0) \
  ROW("classification", isnan(x) + 2 * isinf(x) + 4 * isfinite(x) + 8 * (x == x && signbit(x)), \
      isnan(x) + 2 * isinf(x) + 4 * isfinite(x) + 8 * (x == x && signbit(x)), 0, 0)
// clang-format on

#include "Inputs/accuracy.h"

/// `huge` is just below where lgamma overflows.
template <class T> void check(int count, T huge) {
  std::vector<Operands<T>> in = operands<T>(count);
  in.push_back({huge, 1, 1});
  checkAccuracy(in);
}

int main(int argc, char **argv) {
  check<float>(sampleSize(argc, argv), 4e36f);
  check<double>(sampleSize(argc, argv), 2.5e305);
}
