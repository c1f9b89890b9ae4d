// Arithmetic and conversions that name their rounding mode, and reinterpreting
// casts. None of these operations is ever fused with another.
#ifndef CUCLID_DEVICE_ROUNDING_H
#define CUCLID_DEVICE_ROUNDING_H

#include "../../host_defines.h"

#include <math.h>

namespace __cuclid {

/// The same numbers as in rounding.cl.
enum Rounding { to_nearest, toward_zero, upward, downward };

#define __CUCLID_ROUNDED(T)                                                    \
  __device__ T add(T, T, int) __CUCLID_BUILTIN("cuclid_add_" #T);              \
  __device__ T multiply(T, T, int) __CUCLID_BUILTIN("cuclid_mul_" #T);         \
  __device__ T divide(T, T, int) __CUCLID_BUILTIN("cuclid_div_" #T);           \
  __device__ T square_root(T, int) __CUCLID_BUILTIN("cuclid_sqrt_" #T);        \
  __device__ T multiply_add(T, T, T, int) __CUCLID_BUILTIN("cuclid_fma_" #T);
__CUCLID_ROUNDED(float)
__CUCLID_ROUNDED(double)

} // namespace __cuclid

#define __CUCLID_ARITHMETIC(T, Prefix, Fma, Suffix, Mode)                      \
  __device__ inline T Prefix##add##Suffix(T x, T y) {                          \
    return __cuclid::add(x, y, __cuclid::Mode);                                \
  }                                                                            \
  __device__ inline T Prefix##sub##Suffix(T x, T y) {                          \
    return __cuclid::add(x, -y, __cuclid::Mode);                               \
  }                                                                            \
  __device__ inline T Prefix##mul##Suffix(T x, T y) {                          \
    return __cuclid::multiply(x, y, __cuclid::Mode);                           \
  }                                                                            \
  __device__ inline T Prefix##div##Suffix(T x, T y) {                          \
    return __cuclid::divide(x, y, __cuclid::Mode);                             \
  }                                                                            \
  __device__ inline T Prefix##rcp##Suffix(T x) {                               \
    return __cuclid::divide(T(1), x, __cuclid::Mode);                          \
  }                                                                            \
  __device__ inline T Prefix##sqrt##Suffix(T x) {                              \
    return __cuclid::square_root(x, __cuclid::Mode);                           \
  }                                                                            \
  __device__ inline T Fma##Suffix(T x, T y, T z) {                             \
    return __cuclid::multiply_add(x, y, z, __cuclid::Mode);                    \
  }

#define __CUCLID_CONVERT(To, Name, From, Row)                                  \
  __device__ To Name(From) __CUCLID_BUILTIN(Row);

// A cast gives NVIDIA's result for NaN, which OpenCL's conversions do not.
#define __CUCLID_ROUND_AND_CAST(To, Name, From, Round)                         \
  __device__ inline To Name(From x) { return (To)Round(x); }

#define __CUCLID_MODE(Suffix, Mode, OpenCL, Round)                             \
  __CUCLID_ARITHMETIC(float, __f, __fmaf, Suffix, Mode)                        \
  __CUCLID_ARITHMETIC(double, __d, __fma, Suffix, Mode)                        \
  __device__ inline float __fmaf_ieee##Suffix(float x, float y, float z) {     \
    return __fmaf##Suffix(x, y, z);                                            \
  }                                                                            \
  __CUCLID_CONVERT(int, __float2int##Suffix, float, "convert_int_sat" OpenCL)  \
  __CUCLID_CONVERT(unsigned, __float2uint##Suffix, float,                      \
                   "convert_uint_sat" OpenCL)                                  \
  __CUCLID_CONVERT(float, __int2float##Suffix, int, "convert_float" OpenCL)    \
  __CUCLID_CONVERT(float, __uint2float##Suffix, unsigned,                      \
                   "convert_float" OpenCL)                                     \
  __CUCLID_CONVERT(float, __ll2float##Suffix, long long,                       \
                   "convert_float" OpenCL)                                     \
  __CUCLID_CONVERT(float, __ull2float##Suffix, unsigned long long,             \
                   "convert_float" OpenCL)                                     \
  __CUCLID_CONVERT(float, __double2float##Suffix, double,                      \
                   "convert_float" OpenCL)                                     \
  __CUCLID_CONVERT(double, __ll2double##Suffix, long long,                     \
                   "convert_double" OpenCL)                                    \
  __CUCLID_CONVERT(double, __ull2double##Suffix, unsigned long long,           \
                   "convert_double" OpenCL)                                    \
  __CUCLID_ROUND_AND_CAST(long long, __float2ll##Suffix, float, Round)         \
  __CUCLID_ROUND_AND_CAST(unsigned long long, __float2ull##Suffix, float,      \
                          Round)                                               \
  __CUCLID_ROUND_AND_CAST(int, __double2int##Suffix, double, Round)            \
  __CUCLID_ROUND_AND_CAST(unsigned, __double2uint##Suffix, double, Round)      \
  __CUCLID_ROUND_AND_CAST(long long, __double2ll##Suffix, double, Round)       \
  __CUCLID_ROUND_AND_CAST(unsigned long long, __double2ull##Suffix, double,    \
                          Round)

__CUCLID_MODE(_rn, to_nearest, "_rte", rint)
__CUCLID_MODE(_rz, toward_zero, "_rtz", trunc)
__CUCLID_MODE(_ru, upward, "_rtp", ceil)
__CUCLID_MODE(_rd, downward, "_rtn", floor)

__CUCLID_CONVERT(double, __int2double_rn, int, "convert_double")
__CUCLID_CONVERT(double, __uint2double_rn, unsigned, "convert_double")

__CUCLID_CONVERT(int, __float_as_int, float, "as_int")
__CUCLID_CONVERT(unsigned, __float_as_uint, float, "as_uint")
__CUCLID_CONVERT(float, __int_as_float, int, "as_float")
__CUCLID_CONVERT(float, __uint_as_float, unsigned, "as_float")
__CUCLID_CONVERT(long long, __double_as_longlong, double, "as_long")
__CUCLID_CONVERT(double, __longlong_as_double, long long, "as_double")

__device__ inline int __double2hiint(double x) {
  return (int)(__double_as_longlong(x) >> 32);
}
__device__ inline int __double2loint(double x) {
  return (int)__double_as_longlong(x);
}
__device__ inline double __hiloint2double(int high, int low) {
  return __longlong_as_double((unsigned long long)high << 32 | (unsigned)low);
}

#endif
