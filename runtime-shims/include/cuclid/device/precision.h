// Tools for the math functions that are written here in CUDA. Each works in
// its argument's own type, so that a float function never needs double.
#ifndef CUCLID_DEVICE_PRECISION_H
#define CUCLID_DEVICE_PRECISION_H

#include "../../host_defines.h"

#include <math.h>

#define __CUCLID_BOTH __host__ __device__ inline

/// Defines NAME(double), NAME(float) and NAMEf(float) by one template.
#define __CUCLID_FLOATING(Name, Template)                                      \
  __CUCLID_BOTH double Name(double x) { return Template(x); }                  \
  __CUCLID_BOTH float Name(float x) { return Template(x); }                    \
  __CUCLID_BOTH float Name##f(float x) { return Template(x); }

namespace __cuclid {

// In this namespace these stay precise, even under --use_fast_math.
#define __CUCLID_PRECISE(Name)                                                 \
  __CUCLID_BOTH __CUCLID_BUILTIN(#Name) float Name(float x) {                  \
    return ::Name(x);                                                          \
  }                                                                            \
  __CUCLID_BOTH __CUCLID_BUILTIN(#Name) double Name(double x) {                \
    return ::Name(x);                                                          \
  }
__CUCLID_PRECISE(cos)
__CUCLID_PRECISE(exp)
__CUCLID_PRECISE(log)
__CUCLID_PRECISE(sin)

/// The coefficients start with the highest power's. Those in these headers
/// interpolate their function at the Chebyshev nodes of its stated interval.
template <class T, int Count>
__CUCLID_BOTH T polynomial(T x, const T (&coefficients)[Count]) {
  T sum = coefficients[0];
  for (int i = 1; i < Count; i++)
    sum = fma(sum, x, coefficients[i]);
  return sum;
}

/// What the constant `high + low` loses when it is rounded to a T.
template <class T> constexpr T low_part(double high, double low) {
  return T(high - T(high) + low);
}

/// Half the distance from 1 to the next T.
template <class T> constexpr T unit_roundoff() {
  return T(sizeof(T) == 4 ? __FLT_EPSILON__ / 2 : __DBL_EPSILON__ / 2);
}

} // namespace __cuclid

#endif
