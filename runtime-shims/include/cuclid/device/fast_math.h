// The intrinsics that trade accuracy for speed.
#ifndef CUCLID_DEVICE_FAST_MATH_H
#define CUCLID_DEVICE_FAST_MATH_H

#include "../../host_defines.h"

// The C library declares some of these names for itself, as host functions.
#define __CUCLID_INTRINSIC(Name, ...)                                          \
  extern "C" __device__ float __##Name##f(                                     \
      __VA_ARGS__) noexcept __CUCLID_BUILTIN("cuclid_fast_" #Name);

__CUCLID_INTRINSIC(cos, float)
__CUCLID_INTRINSIC(exp, float)
__CUCLID_INTRINSIC(exp10, float)
__CUCLID_INTRINSIC(log, float)
__CUCLID_INTRINSIC(log10, float)
__CUCLID_INTRINSIC(log2, float)
__CUCLID_INTRINSIC(sin, float)
__CUCLID_INTRINSIC(tan, float)
__CUCLID_INTRINSIC(tanh, float)
__CUCLID_INTRINSIC(pow, float, float)

__device__ float __fdividef(float, float)
    __CUCLID_BUILTIN("cuclid_fast_divide");
__device__ float __saturatef(float) __CUCLID_BUILTIN("cuclid_saturate");

#ifdef __CUDA__
__device__ inline void __sincosf(float x, float *sine, float *cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}
#else
extern "C" void __sincosf(float, float *, float *) noexcept;
#endif

__device__ inline double fdivide(double x, double y) { return x / y; }
__device__ inline float fdividef(float x, float y) {
#ifdef __USE_FAST_MATH__
  return __fdividef(x, y);
#else
  return x / y;
#endif
}

#endif
