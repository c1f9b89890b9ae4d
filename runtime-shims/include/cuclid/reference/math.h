// The math functions, from the host's C library. Most functions of a float are
// computed in double and rounded once.
#ifndef CUCLID_REFERENCE_MATH_H
#define CUCLID_REFERENCE_MATH_H

#include "hooks.h"

namespace __cuclid_reference {

/// `exact`, or while rounding is being perturbed, a result that is off by up to
/// so many units in the last place.
template <class T> __CUCLID_MEANS T within(double ulps, double exact) {
  double unit = sizeof(T) == 4 ? __FLT_EPSILON__ : __DBL_EPSILON__;
  return (T)(exact * (1 + ulps * unit * cuclid_ref_noise()));
}

#define __CUCLID_INEXACT_1(T, Row, Name, Ulps)                                 \
  __CUCLID_MEANS T Row(T x) { return within<T>(Ulps, __builtin_##Name(x)); }
#define __CUCLID_INEXACT_2(T, Row, Name, Ulps)                                 \
  __CUCLID_MEANS T Row(T x, T y) {                                             \
    return within<T>(Ulps, __builtin_##Name(x, y));                            \
  }
#define __CUCLID_INEXACT(Arity, Name, Ulps)                                    \
  __CUCLID_INEXACT_##Arity(float, Name, Name, Ulps)                            \
      __CUCLID_INEXACT_##Arity(double, Name, Name, Ulps)
// The C library's float forms of these are as good, and faster.
#define __CUCLID_COMMON(Name, Ulps)                                            \
  __CUCLID_INEXACT_1(float, Name, Name##f, Ulps)                               \
  __CUCLID_INEXACT_1(double, Name, Name, Ulps)

__CUCLID_INEXACT(1, acos, 2)
__CUCLID_INEXACT(1, acosh, 4)
__CUCLID_INEXACT(1, asin, 2)
__CUCLID_INEXACT(1, asinh, 3)
__CUCLID_INEXACT(1, atan, 2)
__CUCLID_INEXACT(1, atanh, 3)
__CUCLID_INEXACT(1, cbrt, 1)
__CUCLID_COMMON(cos, 2)
__CUCLID_INEXACT(1, cosh, 2)
__CUCLID_INEXACT(1, erf, 2)
__CUCLID_INEXACT(1, erfc, 4)
__CUCLID_COMMON(exp, 2)
__CUCLID_INEXACT(1, exp10, 2)
__CUCLID_COMMON(exp2, 2)
__CUCLID_INEXACT(1, expm1, 1)
__CUCLID_COMMON(log, 1)
__CUCLID_INEXACT(1, log10, 2)
__CUCLID_INEXACT(1, log1p, 1)
__CUCLID_COMMON(log2, 1)
__CUCLID_COMMON(sin, 2)
__CUCLID_INEXACT(1, sinh, 3)
__CUCLID_INEXACT(1, tan, 4)
__CUCLID_INEXACT(1, tanh, 2)
__CUCLID_INEXACT(2, atan2, 3)
__CUCLID_INEXACT(2, hypot, 3)
__CUCLID_INEXACT(2, pow, 4)
__CUCLID_INEXACT_1(float, cuclid_lgamma_float, lgamma, 6)
__CUCLID_INEXACT_1(double, cuclid_lgamma_double, lgamma, 4)
__CUCLID_INEXACT_1(float, cuclid_tgamma_float, tgamma, 5)
__CUCLID_INEXACT_1(double, cuclid_tgamma_double, tgamma, 10)
#undef __CUCLID_COMMON
#undef __CUCLID_INEXACT
#undef __CUCLID_INEXACT_1
#undef __CUCLID_INEXACT_2

#define __CUCLID_EXACT_1(T, F, Row, Name)                                      \
  __CUCLID_MEANS T Row(T x) { return __builtin_##Name##F(x); }
#define __CUCLID_EXACT_2(T, F, Name)                                           \
  __CUCLID_MEANS T Name(T x, T y) { return __builtin_##Name##F(x, y); }

#define __CUCLID_REAL_FUNCTIONS(T, F)                                          \
  __CUCLID_EXACT_1(T, F, ceil, ceil)                                           \
  __CUCLID_EXACT_1(T, F, floor, floor)                                         \
  __CUCLID_EXACT_1(T, F, logb, logb)                                           \
  __CUCLID_EXACT_1(T, F, rint, roundeven)                                      \
  __CUCLID_EXACT_1(T, F, round, round)                                         \
  __CUCLID_EXACT_1(T, F, sqrt, sqrt)                                           \
  __CUCLID_EXACT_1(T, F, trunc, trunc)                                         \
  __CUCLID_EXACT_2(T, F, copysign)                                             \
  __CUCLID_EXACT_2(T, F, fdim)                                                 \
  __CUCLID_EXACT_2(T, F, fmax)                                                 \
  __CUCLID_EXACT_2(T, F, fmin)                                                 \
  __CUCLID_EXACT_2(T, F, fmod)                                                 \
  __CUCLID_EXACT_2(T, F, nextafter)                                            \
  __CUCLID_EXACT_2(T, F, remainder)                                            \
  __CUCLID_MEANS T fma(T x, T y, T z) { return __builtin_fma##F(x, y, z); }    \
  __CUCLID_MEANS T ldexp(T x, int n) { return __builtin_ldexp##F(x, n); }      \
  __CUCLID_MEANS T rsqrt(T x) { return within<T>(2, 1 / __builtin_sqrt(x)); }  \
  __CUCLID_MEANS int isfinite(T x) { return __builtin_isfinite(x); }           \
  __CUCLID_MEANS int isinf(T x) { return __builtin_isinf(x); }                 \
  __CUCLID_MEANS int isnan(T x) { return __builtin_isnan(x); }                 \
  __CUCLID_MEANS int signbit(T x) { return __builtin_signbit(x); }             \
  __CUCLID_MEANS int cuclid_ilogb_##T(T x) {                                   \
    return x == 0 || x != x ? -__INT_MAX__ - 1 : __builtin_ilogb##F(x);        \
  }                                                                            \
  __CUCLID_MEANS T sincos(T x, T *cosine) {                                    \
    *cosine = cos(x);                                                          \
    return sin(x);                                                             \
  }                                                                            \
  /* The host's functions can store only to the host's memory. */              \
  __CUCLID_MEANS T frexp(T x, int *exponent) {                                 \
    int own = 0;                                                               \
    x = __builtin_frexp##F(x, &own);                                           \
    *exponent = own;                                                           \
    return x;                                                                  \
  }                                                                            \
  __CUCLID_MEANS T modf(T x, T *whole) {                                       \
    *whole = trunc(x);                                                         \
    return copysign(isinf(x) ? T(0) : x - trunc(x), x);                        \
  }                                                                            \
  __CUCLID_MEANS T remquo(T x, T y, int *quotient) {                           \
    int own = 0;                                                               \
    x = __builtin_remquo##F(x, y, &own);                                       \
    *quotient = own;                                                           \
    return x;                                                                  \
  }
__CUCLID_REAL_FUNCTIONS(float, f)
__CUCLID_REAL_FUNCTIONS(double, )
#undef __CUCLID_EXACT_1
#undef __CUCLID_EXACT_2
#undef __CUCLID_REAL_FUNCTIONS

// The fast intrinsics. Near zero, some have an absolute error.
#define __CUCLID_ROUGH(Name, Ulps, Absolute)                                   \
  __CUCLID_MEANS float cuclid_fast_##Name(float x) {                           \
    return within<float>(Ulps, __builtin_##Name(x)) +                          \
           float(Absolute * cuclid_ref_noise());                               \
  }
__CUCLID_ROUGH(cos, 2, 0x1p-21)
__CUCLID_ROUGH(sin, 2, 0x1p-21)
__CUCLID_ROUGH(tan, 8, 0x1p-21)
__CUCLID_ROUGH(log, 3, 0x1p-21)
__CUCLID_ROUGH(log10, 3, 0x1p-24)
__CUCLID_ROUGH(log2, 2, 0x1p-22)
__CUCLID_ROUGH(exp, 2 + __builtin_fmin(__builtin_fabs(x), 100), 0)
__CUCLID_ROUGH(exp10, 2 + 3 * __builtin_fmin(__builtin_fabs(x), 50), 0)
__CUCLID_ROUGH(tanh, 4096, 0)
#undef __CUCLID_ROUGH

__CUCLID_MEANS float cuclid_fast_pow(float x, float y) {
  return exp2(y * cuclid_fast_log2(x));
}
__CUCLID_MEANS float cuclid_fast_divide(float x, float y) {
  if (__builtin_fabsf(y) > 0x1p126f)
    return x * copysign(0.0f, y);
  return within<float>(2, (double)x / y);
}
__CUCLID_MEANS float cuclid_saturate(float x) {
  return x >= 1 ? 1 : x > 0 ? x : 0;
}

} // namespace __cuclid_reference

#endif
