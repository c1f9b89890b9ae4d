// The device side of <cmath> and of abs.
//
// Forms that take integers, or mix types, are the standard library's own
// templates, which convert their arguments and arrive here.
#ifndef CUCLID_DEVICE_C_MATH_H
#define CUCLID_DEVICE_C_MATH_H

#include "../../host_defines.h"

// Each function comes as NAME(double), NAME(float) and NAMEf(float). `Shape`
// spells the declarator from a name and a floating type.
#define __CUCLID_ROWS(Shape, Name, FloatRow, DoubleRow)                        \
  __device__ __CUCLID_BUILTIN(DoubleRow) Shape(Name, double);                  \
  __device__ __CUCLID_BUILTIN(FloatRow) Shape(Name, float);                    \
  __device__ __CUCLID_BUILTIN(FloatRow) Shape(Name##f, float);
#define __CUCLID_AS(Shape, Name, Row) __CUCLID_ROWS(Shape, Name, Row, Row)
#define __CUCLID_SAME(Shape, Name) __CUCLID_AS(Shape, Name, #Name)
#define __CUCLID_DEFINE(Shape, Name, ...)                                      \
  __device__ inline Shape(Name, double) { __VA_ARGS__; }                       \
  __device__ inline Shape(Name, float) { __VA_ARGS__; }                        \
  __device__ inline Shape(Name##f, float) { __VA_ARGS__; }

// The functions whose float form --use_fast_math turns into the intrinsic.
#ifdef __USE_FAST_MATH__
#define __CUCLID_FAST(Shape, Name)                                             \
  __CUCLID_ROWS(Shape, Name, "cuclid_fast_" #Name, #Name)
#else
#define __CUCLID_FAST __CUCLID_SAME
#endif

#define __CUCLID_UNARY(Name, T) T Name(T x)
#define __CUCLID_BINARY(Name, T) T Name(T x, T y)
#define __CUCLID_TERNARY(Name, T) T Name(T x, T y, T z)
#define __CUCLID_SCALE(Name, T) T Name(T x, int n)
#define __CUCLID_SCALE_LONG(Name, T) T Name(T x, long n)
#define __CUCLID_FREXP(Name, T) T Name(T x, int *exponent)
#define __CUCLID_TWO_RESULTS(Name, T) T Name(T x, T *second)
#define __CUCLID_REMQUO(Name, T) T Name(T x, T y, int *quotient)
#define __CUCLID_TO_INT(Name, T) int Name(T x)
#define __CUCLID_TO_LONG(Name, T) long Name(T x)
#define __CUCLID_TO_LONG_LONG(Name, T) long long Name(T x)

// clang-format off
__CUCLID_FAST(__CUCLID_UNARY, cos)
__CUCLID_FAST(__CUCLID_UNARY, exp)
__CUCLID_FAST(__CUCLID_UNARY, exp10)
__CUCLID_FAST(__CUCLID_UNARY, log)
__CUCLID_FAST(__CUCLID_UNARY, log10)
__CUCLID_FAST(__CUCLID_UNARY, log2)
__CUCLID_FAST(__CUCLID_UNARY, sin)
__CUCLID_FAST(__CUCLID_UNARY, tan)
__CUCLID_FAST(__CUCLID_UNARY, tanh)
__CUCLID_FAST(__CUCLID_BINARY, pow)
__CUCLID_SAME(__CUCLID_UNARY, acos)
__CUCLID_SAME(__CUCLID_UNARY, acosh)
__CUCLID_SAME(__CUCLID_UNARY, asin)
__CUCLID_SAME(__CUCLID_UNARY, asinh)
__CUCLID_SAME(__CUCLID_UNARY, atan)
__CUCLID_SAME(__CUCLID_UNARY, atanh)
__CUCLID_SAME(__CUCLID_UNARY, cbrt)
__CUCLID_SAME(__CUCLID_UNARY, ceil)
__CUCLID_SAME(__CUCLID_UNARY, cosh)
__CUCLID_SAME(__CUCLID_UNARY, erf)
__CUCLID_SAME(__CUCLID_UNARY, exp2)
__CUCLID_SAME(__CUCLID_UNARY, expm1)
__CUCLID_SAME(__CUCLID_UNARY, floor)
__CUCLID_SAME(__CUCLID_UNARY, log1p)
__CUCLID_SAME(__CUCLID_UNARY, logb)
__CUCLID_SAME(__CUCLID_UNARY, rint)
__CUCLID_SAME(__CUCLID_UNARY, round)
__CUCLID_SAME(__CUCLID_UNARY, sinh)
__CUCLID_SAME(__CUCLID_UNARY, sqrt)
__CUCLID_SAME(__CUCLID_UNARY, trunc)
__CUCLID_SAME(__CUCLID_BINARY, atan2)
__CUCLID_SAME(__CUCLID_BINARY, copysign)
__CUCLID_SAME(__CUCLID_BINARY, fdim)
__CUCLID_SAME(__CUCLID_BINARY, fmax)
__CUCLID_SAME(__CUCLID_BINARY, fmin)
__CUCLID_SAME(__CUCLID_BINARY, fmod)
__CUCLID_SAME(__CUCLID_BINARY, hypot)
__CUCLID_SAME(__CUCLID_BINARY, nextafter)
__CUCLID_SAME(__CUCLID_BINARY, remainder)
__CUCLID_SAME(__CUCLID_TERNARY, fma)
__CUCLID_SAME(__CUCLID_SCALE, ldexp)
__CUCLID_AS(__CUCLID_SCALE, scalbn, "ldexp")
__CUCLID_AS(__CUCLID_UNARY, nearbyint, "rint")
__CUCLID_AS(__CUCLID_FREXP, frexp, "frexp:effects")
__CUCLID_AS(__CUCLID_TWO_RESULTS, modf, "modf:effects")
__CUCLID_ROWS(__CUCLID_UNARY, lgamma, "cuclid_lgamma_float", "cuclid_lgamma_double")
__CUCLID_ROWS(__CUCLID_UNARY, tgamma, "cuclid_tgamma_float", "cuclid_tgamma_double")
__CUCLID_ROWS(__CUCLID_TO_INT, ilogb, "cuclid_ilogb_float", "cuclid_ilogb_double")

namespace __cuclid {
__CUCLID_AS(__CUCLID_TWO_RESULTS, sine_and_cosine, "sincos:effects")
__CUCLID_AS(__CUCLID_REMQUO, remainder_and_7_bits, "remquo:effects")
} // namespace __cuclid

__CUCLID_DEFINE(__CUCLID_TO_LONG, lrint, return (long)rint(x))
__CUCLID_DEFINE(__CUCLID_TO_LONG, lround, return (long)round(x))
__CUCLID_DEFINE(__CUCLID_TO_LONG_LONG, llrint, return (long long)rint(x))
__CUCLID_DEFINE(__CUCLID_TO_LONG_LONG, llround, return (long long)round(x))
__CUCLID_DEFINE(__CUCLID_SCALE_LONG, scalbln,
                return ldexp(x, n < -4096 ? -4096 : n > 4096 ? 4096 : (int)n))
__CUCLID_DEFINE(__CUCLID_REMQUO, remquo,
                x = __cuclid::remainder_and_7_bits(x, y, quotient);
                *quotient %= 8;
                return x)
// clang-format on

__device__ inline void sincos(double x, double *sine, double *cosine) {
  *sine = __cuclid::sine_and_cosine(x, cosine);
}
__device__ inline void sincosf(float x, float *sine, float *cosine) {
#ifdef __USE_FAST_MATH__
  *sine = sinf(x);
  *cosine = cosf(x);
#else
  *sine = __cuclid::sine_and_cosine(x, cosine);
#endif
}

// NVIDIA's OpenCL is too inexact for float, so error_functions.h has its own.
__device__ double erfc(double) __CUCLID_BUILTIN("erfc");
__device__ inline float erfc(float);
__device__ inline float erfcf(float);

__device__ inline double nan(const char *) { return __builtin_nan(""); }
__device__ inline float nanf(const char *) { return __builtin_nanf(""); }

// The rest hide constexpr functions of the standard library, so they have
// bodies too, which serve only in constant expressions.

#define __CUCLID_ABS(Name, T, Row, Value)                                      \
  __device__ constexpr __CUCLID_BUILTIN(Row) T Name(T x) { return Value; }
__CUCLID_ABS(abs, int, "cuclid_abs_int", x < 0 ? -x : x)
__CUCLID_ABS(abs, long, "cuclid_abs_long", x < 0 ? -x : x)
__CUCLID_ABS(abs, long long, "cuclid_abs_long", x < 0 ? -x : x)
__CUCLID_ABS(labs, long, "cuclid_abs_long", x < 0 ? -x : x)
__CUCLID_ABS(llabs, long long, "cuclid_abs_long", x < 0 ? -x : x)
__CUCLID_ABS(abs, float, "fabs", __builtin_fabsf(x))
__CUCLID_ABS(abs, double, "fabs", __builtin_fabs(x))
__CUCLID_ABS(fabs, float, "fabs", __builtin_fabsf(x))
__CUCLID_ABS(fabs, double, "fabs", __builtin_fabs(x))
__CUCLID_ABS(fabsf, float, "fabs", __builtin_fabsf(x))

#define __CUCLID_IS(Name, T) bool Name(T x)
#define __CUCLID_COMPARES(Name, T) bool Name(T x, T y)
#define __CUCLID_PREDICATE(Shape, Name, Arguments)                             \
  __device__ constexpr __CUCLID_BUILTIN(#Name) Shape(Name, float) {            \
    return __builtin_##Name Arguments;                                         \
  }                                                                            \
  __device__ constexpr __CUCLID_BUILTIN(#Name) Shape(Name, double) {           \
    return __builtin_##Name Arguments;                                         \
  }                                                                            \
  namespace std {                                                              \
  using ::Name;                                                                \
  }
__CUCLID_PREDICATE(__CUCLID_IS, isfinite, (x))
__CUCLID_PREDICATE(__CUCLID_IS, isinf, (x))
__CUCLID_PREDICATE(__CUCLID_IS, isnan, (x))
__CUCLID_PREDICATE(__CUCLID_IS, isnormal, (x))
__CUCLID_PREDICATE(__CUCLID_IS, signbit, (x))
__CUCLID_PREDICATE(__CUCLID_COMPARES, isgreater, (x, y))
__CUCLID_PREDICATE(__CUCLID_COMPARES, isgreaterequal, (x, y))
__CUCLID_PREDICATE(__CUCLID_COMPARES, isless, (x, y))
__CUCLID_PREDICATE(__CUCLID_COMPARES, islessequal, (x, y))
__CUCLID_PREDICATE(__CUCLID_COMPARES, islessgreater, (x, y))
__CUCLID_PREDICATE(__CUCLID_COMPARES, isunordered, (x, y))

// The C library's own names for some of those.
__CUCLID_AS(__CUCLID_TO_INT, __finite, "isfinite")
__CUCLID_AS(__CUCLID_TO_INT, __isinf, "isinf")
__CUCLID_AS(__CUCLID_TO_INT, __isnan, "isnan")
__CUCLID_AS(__CUCLID_TO_INT, __signbit, "signbit")

#endif
