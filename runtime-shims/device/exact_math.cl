// Stand-ins for the built-ins that some driver computes less exactly than CUDA
// promises. Under CUCLID_OWN_TAN, `tan` names ours; and so on.
#ifdef cl_khr_fp64

// A wide number is the unevaluated sum x + y of a double2.
static inline double2 cuclid_wide(double a) { return (double2)(a, 0); }

static inline double2 cuclid_wide_sum(double2 a, double2 b) {
  double sum = a.x + b.x, from_b = sum - a.x;
  double lost = (a.x - (sum - from_b)) + (b.x - from_b) + a.y + b.y;
  double high = sum + lost;
  return (double2)(high, lost - (high - sum));
}

static inline double2 cuclid_wide_product(double2 a, double2 b) {
  // A plain product might be fused into a later sum.
  double high = fma(a.x, b.x, 0.0);
  return (double2)(high, fma(a.x, b.x, -high) + a.x * b.y + a.y * b.x);
}

static inline double2 cuclid_wide_quotient(double2 a, double2 b) {
  double high = a.x / b.x;
  return (double2)(high, (fma(-high, b.x, a.x) + a.y - high * b.y) / b.x);
}

#define CUCLID_OVERLOAD(T) static inline __attribute__((overloadable)) T

#define CUCLID_WIDTHS(Each, T, own, value)                                     \
  Each(T##2, own, value) Each(T##3, own, value) Each(T##4, own, value)         \
      Each(T##8, own, value) Each(T##16, own, value)
#define CUCLID_UNARY(T, own, value)                                            \
  CUCLID_OVERLOAD(T) own(T x) { return value; }
#define CUCLID_BINARY(T, own, value)                                           \
  CUCLID_OVERLOAD(T) own(T x, T y) { return value; }
#define CUCLID_BY_ELEMENT(T, own, unused)                                      \
  CUCLID_OVERLOAD(T) own(T x) {                                                \
    for (double *part = (double *)&x; part < (double *)(&x + 1); part++)       \
      *part = own(*part);                                                      \
    return x;                                                                  \
  }

// Defines `own` for every floating type, from expressions in `x`. Vectors of
// floats are left to the driver.
#define CUCLID_OWN(own, drivers, of_float, of_double)                          \
  CUCLID_UNARY(float, own, of_float)                                           \
  CUCLID_UNARY(double, own, of_double)                                         \
  CUCLID_WIDTHS(CUCLID_UNARY, float, own, drivers(x))                          \
  CUCLID_WIDTHS(CUCLID_BY_ELEMENT, double, own, )

#if defined(CUCLID_OWN_SIN_COS) || defined(CUCLID_OWN_TAN)
// The bits of 2/pi, after one word for its whole part.
__constant ulong cuclid_two_over_pi[] = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0,
    0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b,
    0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea,
    0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab, 0xf0cfbc209af4361d};

static inline ulong cuclid_two_over_pi_from(int bit) {
  __constant ulong *words = cuclid_two_over_pi + bit / 64;
  return words[0] << bit % 64 | words[1] >> 1 >> (63 - bit % 64);
}

// What is left of a finite x >= 0 after the nearest number of quarter turns.
static inline double2 cuclid_reduce_angle(double x, uint *quarters) {
  if (x < 0x1p40) {
    double k = rint(x * M_2_PI);
    *quarters = (ulong)k;
    return cuclid_wide_sum(
        cuclid_wide(fma(-k, M_PI_2, x)),
        cuclid_wide_product(
            cuclid_wide(-k),
            (double2)(0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110)));
  }
  // Payne and Hanek's way: earlier bits of 2/pi only add whole turns.
  ulong digits = as_ulong(x) << 12 >> 12 | 1UL << 52;
  int first = (int)(as_ulong(x) >> 52) - 1075 + 62;
  ulong middle = cuclid_two_over_pi_from(first + 64);
  ulong carried = mul_hi(digits, cuclid_two_over_pi_from(first + 128));
  ulong low = digits * middle + carried;
  ulong high = digits * cuclid_two_over_pi_from(first) +
               mul_hi(digits, middle) + (low < carried);
  *quarters = (high + (1UL << 61)) >> 62;
  long part = high << 2 | low >> 62;
  double2 rest =
      cuclid_wide_sum(cuclid_wide(part & ~2047L), cuclid_wide(part & 2047));
  rest = cuclid_wide_sum(rest, cuclid_wide((low << 2) * 0x1p-64));
  return cuclid_wide_product(rest * 0x1p-64,
                             (double2)(M_PI_2, 0x1.1a62633145c07p-54));
}

// The sine of r and some quarter turns, by Taylor's series.
static inline double2 cuclid_wide_sine(double2 r, uint quarters) {
  double2 square = cuclid_wide_product(r, r), result;
  double z = square.x, odd = 1, even = 1;
#pragma unroll
  for (int n = 18; n > 4; n -= 2) {
    odd = fma(odd, z * (-1.0 / (n * (n + 1))), 1);
    even = fma(even, z * (-1.0 / (n * (n - 1))), 1);
  }
  if (quarters & 1)
    result =
        cuclid_wide_sum((double2)(1, z * z * even * (1.0 / 24)), square * -0.5);
  else
    result = cuclid_wide_sum(
        r, cuclid_wide(z * r.x * fma(odd, z * (1.0 / 120), -1.0 / 6) -
                       z * r.y / 2));
  return quarters & 2 ? -result : result;
}
#endif

#ifdef CUCLID_OWN_SIN_COS
static inline double cuclid_sine(double x, uint extra_quarters) {
  if (!isfinite(x) || (x == 0 && !extra_quarters))
    return x * 0;
  uint quarters;
  double2 r = cuclid_reduce_angle(fabs(x), &quarters);
  double result = cuclid_wide_sine(r, quarters + extra_quarters).x;
  return x < 0 && !extra_quarters ? -result : result;
}
CUCLID_OWN(cuclid_sin, sin, sin(x), cuclid_sine(x, 0))
CUCLID_OWN(cuclid_cos, cos, cos(x), cuclid_sine(x, 1))
#undef sin
#define sin cuclid_sin
#undef cos
#define cos cuclid_cos
#undef sincos
#define sincos(x, cosine)                                                      \
  ({                                                                           \
    __typeof__(sin(x)) cuclid_angle = (x);                                     \
    *(cosine) = cos(cuclid_angle);                                             \
    sin(cuclid_angle);                                                         \
  })
#endif

#ifdef CUCLID_OWN_TAN
static inline double cuclid_tangent(double x) {
  if (!isfinite(x) || x == 0)
    return x * 0;
  uint quarters;
  double2 r = cuclid_reduce_angle(fabs(x), &quarters);
  double2 ratio = cuclid_wide_quotient(cuclid_wide_sine(r, quarters),
                                       cuclid_wide_sine(r, quarters + 1));
  return (ratio.x + ratio.y) * sign(x);
}
CUCLID_OWN(cuclid_tan, tan, tan(x), cuclid_tangent(x))
#undef tan
#define tan cuclid_tan
#endif

#define CUCLID_LOG_2 ((double2)(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56))

#if defined(CUCLID_OWN_TANH) || defined(CUCLID_OWN_COSH)
// exp(x - k log 2) - 1, where k is the nearest whole number to x / log 2.
static inline double2 cuclid_wide_expm1_of_rest(double x, double k) {
  double2 r = cuclid_wide_sum(
      cuclid_wide(x), cuclid_wide_product(cuclid_wide(-k), CUCLID_LOG_2));
  double tail = 1;
#pragma unroll
  for (int n = 15; n > 3; n--)
    tail = fma(tail, r.x * (1.0 / n), 1);
  double2 e = cuclid_wide_product(r, r) / 2;
  e.y += e.x * r.x * tail * (1.0 / 3);
  return cuclid_wide_sum(r, e);
}
#endif

#ifdef CUCLID_OWN_COSH
// 2^(k-1) (e + 4^-k / e), where exp(|x|) = 2^k e.
static inline double cuclid_hyperbolic_cosine(double x) {
  if (!(fabs(x) < 711))
    return fabs(x) * INFINITY;
  double k = rint(fabs(x) * M_LOG2E);
  double2 e =
      cuclid_wide_sum(cuclid_wide(1), cuclid_wide_expm1_of_rest(fabs(x), k));
  e = cuclid_wide_sum(
      e, cuclid_wide_quotient(cuclid_wide(ldexp(1.0, -2 * (int)k)), e));
  return ldexp(e.x + e.y, (int)k - 1);
}
CUCLID_OWN(cuclid_cosh, cosh, cosh(x), cuclid_hyperbolic_cosine(x))
#undef cosh
#define cosh cuclid_cosh
#endif

#ifdef CUCLID_OWN_ERF
CUCLID_OWN(cuclid_erf, erf, (float)erf((double)x), erf(x))
#undef erf
#define erf cuclid_erf
#endif

#ifdef CUCLID_OWN_TANH
// e / (e + 2), where e = exp(2|x|) - 1 = 2^k (1 + expm1(r)) - 1.
static inline double cuclid_hyperbolic_tangent(double x) {
  if (!(fabs(x) > 0x1p-28 && fabs(x) < 20))
    return fabs(x) >= 20 ? sign(x) : x;
  double k = rint(2 * fabs(x) * M_LOG2E), scale = ldexp(1.0, (int)k);
  double2 e =
      cuclid_wide_sum(cuclid_wide_expm1_of_rest(2 * fabs(x), k) * scale,
                      cuclid_wide_sum(cuclid_wide(scale), cuclid_wide(-1)));
  e = cuclid_wide_quotient(e, cuclid_wide_sum(e, cuclid_wide(2)));
  return copysign(e.x + e.y, x);
}
CUCLID_OWN(cuclid_tanh, tanh, (float)tanh((double)x),
           cuclid_hyperbolic_tangent(x))
#undef tanh
#define tanh cuclid_tanh
#endif

#ifdef CUCLID_OWN_CBRT
// One step of Newton's method from the driver's root.
static inline double cuclid_cube_root(double x) {
  if (!isfinite(x) || x == 0)
    return x;
  int thirds = ilogb(x) / 3;
  double scaled = ldexp(x, -3 * thirds);
  double2 root = cuclid_wide(cbrt(scaled));
  double2 cube = cuclid_wide_product(cuclid_wide_product(root, root), root);
  return ldexp(root.x - (cube.x - scaled + cube.y) / (3 * root.x * root.x),
               thirds);
}
CUCLID_OWN(cuclid_cbrt, cbrt, cbrt(x), cuclid_cube_root(x))
#undef cbrt
#define cbrt cuclid_cbrt
#endif

#ifdef CUCLID_OWN_LOG1P
// k log 2 + 2 atanh(f / (f + 2)), where 1 + x = 2^k (1 + f).
static inline double cuclid_log_of_1_plus(double x) {
  if (!(x > -1 && x < 0x1p1000 && fabs(x) > 0x1p-54))
    return fabs(x) <= 0x1p-54 ? x : log(1 + x);
  double2 whole = cuclid_wide_sum(cuclid_wide(1), cuclid_wide(x));
  long k = (as_long(whole.x * M_SQRT2) >> 52) - 1023;
  double2 f =
      cuclid_wide_sum(whole * as_double((1023 - k) << 52), cuclid_wide(-1));
  double2 s = cuclid_wide_quotient(f, cuclid_wide_sum(f, cuclid_wide(2)));
  double tail = 0;
#pragma unroll
  for (int n = 21; n > 1; n -= 2)
    tail = (tail + 1.0 / n) * (s.x * s.x);
  s.y += s.x * tail;
  return cuclid_wide_sum(cuclid_wide_product(cuclid_wide(k), CUCLID_LOG_2),
                         2 * s)
      .x;
}
CUCLID_OWN(cuclid_log1p, log1p, log1p(x), cuclid_log_of_1_plus(x))
#undef log1p
#define log1p cuclid_log1p
#endif

#ifdef CUCLID_OWN_POW
#include "power.cl"
#endif

// NVIDIA's inlines hundreds of instructions for the angles beyond this test,
// which it makes too. Those crowd the rest of a kernel out of the cache.
#ifdef CUCLID_OUTLINE_FAR_ANGLES
#define CUCLID_OUTLINE_FAR(name)                                               \
  static __attribute__((noinline, const)) double cuclid_far_##name(double x) { \
    return name(x);                                                            \
  }                                                                            \
  CUCLID_OWN(cuclid_##name, name, name(x),                                     \
             fabs(x) > 0x1p31 ? cuclid_far_##name(x) : name(x))
CUCLID_OUTLINE_FAR(sin)
CUCLID_OUTLINE_FAR(cos)
#undef sin
#define sin cuclid_sin
#undef cos
#define cos cuclid_cos
#endif

#endif
