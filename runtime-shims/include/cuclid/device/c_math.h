// The device side of <cmath> and of abs.
//
// Forms that take integers, or mix types, are the standard library's own
// templates, which convert their arguments and arrive here.
#ifndef CUCLID_DEVICE_C_MATH_H
#define CUCLID_DEVICE_C_MATH_H

#include "../../host_defines.h"

// Declares NAME(double), NAME(float) and NAMEf(float). `Signature` is a macro
// that spells the declarator, given the name and the floating type.
#define __CUCLID_MATH(Signature, Name, FloatRow, DoubleRow)                    \
  __device__ Signature(Name, double) __CUCLID_BUILTIN(DoubleRow);              \
  __device__ Signature(Name, float) __CUCLID_BUILTIN(FloatRow);                \
  __device__ Signature(Name##f, float) __CUCLID_BUILTIN(FloatRow);

#define __CUCLID_T_T(Name, T) T Name(T)
#define __CUCLID_T_TT(Name, T) T Name(T, T)
#define __CUCLID_T_TTT(Name, T) T Name(T, T, T)
#define __CUCLID_T_TI(Name, T) T Name(T, int)
#define __CUCLID_I_T(Name, T) int Name(T)

// OpenCL has the function, under the same name.
#define __CUCLID_SAME(Signature, Name)                                         \
  __CUCLID_MATH(Signature, Name, #Name, #Name)

__CUCLID_SAME(__CUCLID_T_T, acos)
__CUCLID_SAME(__CUCLID_T_T, acosh)
__CUCLID_SAME(__CUCLID_T_T, asin)
__CUCLID_SAME(__CUCLID_T_T, asinh)
__CUCLID_SAME(__CUCLID_T_T, atan)
__CUCLID_SAME(__CUCLID_T_T, atanh)
__CUCLID_SAME(__CUCLID_T_T, cbrt)
__CUCLID_SAME(__CUCLID_T_T, ceil)
__CUCLID_SAME(__CUCLID_T_T, cos)
__CUCLID_SAME(__CUCLID_T_T, cosh)
__CUCLID_SAME(__CUCLID_T_T, erf)
__CUCLID_SAME(__CUCLID_T_T, erfc)
__CUCLID_SAME(__CUCLID_T_T, exp)
__CUCLID_SAME(__CUCLID_T_T, exp10)
__CUCLID_SAME(__CUCLID_T_T, exp2)
__CUCLID_SAME(__CUCLID_T_T, expm1)
__CUCLID_SAME(__CUCLID_T_T, fabs)
__CUCLID_SAME(__CUCLID_T_T, floor)
__CUCLID_SAME(__CUCLID_T_T, lgamma)
__CUCLID_SAME(__CUCLID_T_T, log)
__CUCLID_SAME(__CUCLID_T_T, log10)
__CUCLID_SAME(__CUCLID_T_T, log1p)
__CUCLID_SAME(__CUCLID_T_T, log2)
__CUCLID_SAME(__CUCLID_T_T, logb)
__CUCLID_SAME(__CUCLID_T_T, rint)
__CUCLID_SAME(__CUCLID_T_T, round)
__CUCLID_SAME(__CUCLID_T_T, sin)
__CUCLID_SAME(__CUCLID_T_T, sinh)
__CUCLID_SAME(__CUCLID_T_T, sqrt)
__CUCLID_SAME(__CUCLID_T_T, tan)
__CUCLID_SAME(__CUCLID_T_T, tanh)
__CUCLID_SAME(__CUCLID_T_T, tgamma)
__CUCLID_SAME(__CUCLID_T_T, trunc)
__CUCLID_SAME(__CUCLID_T_TT, atan2)
__CUCLID_SAME(__CUCLID_T_TT, copysign)
__CUCLID_SAME(__CUCLID_T_TT, fdim)
__CUCLID_SAME(__CUCLID_T_TT, fmax)
__CUCLID_SAME(__CUCLID_T_TT, fmin)
__CUCLID_SAME(__CUCLID_T_TT, fmod)
__CUCLID_SAME(__CUCLID_T_TT, hypot)
__CUCLID_SAME(__CUCLID_T_TT, nextafter)
__CUCLID_SAME(__CUCLID_T_TT, pow)
__CUCLID_SAME(__CUCLID_T_TT, remainder)
__CUCLID_SAME(__CUCLID_T_TTT, fma)
__CUCLID_SAME(__CUCLID_T_TI, ldexp)

__device__ int abs(int) __CUCLID_BUILTIN("cuclid_abs_int");
__device__ long abs(long) __CUCLID_BUILTIN("cuclid_abs_long");
__device__ long long abs(long long) __CUCLID_BUILTIN("cuclid_abs_long");
__device__ float abs(float) __CUCLID_BUILTIN("fabs");
__device__ double abs(double) __CUCLID_BUILTIN("fabs");
__device__ long labs(long) __CUCLID_BUILTIN("cuclid_abs_long");
__device__ long long llabs(long long) __CUCLID_BUILTIN("cuclid_abs_long");

#endif
