// Numbers with twice a floating type's precision, kept as an unevaluated sum.
#ifndef CUCLID_DEVICE_WIDE_H
#define CUCLID_DEVICE_WIDE_H

#include "rounding.h"

#include <math.h>

namespace __cuclid {

template <class T> struct Wide {
  T high, low;
};

template <class T> __device__ Wide<T> wide_sum(Wide<T> a, Wide<T> b) {
  T high = a.high + b.high, from_b = high - a.high;
  T lost = (a.high - (high - from_b)) + (b.high - from_b);
  return {high, lost + a.low + b.low};
}

template <class T> __device__ Wide<T> wide_product(Wide<T> a, Wide<T> b) {
  // Were this product fused into a later sum, its error would count twice.
  T high = multiply(a.high, b.high, to_nearest);
  return {high, fma(a.high, b.high, -high) + a.high * b.low + a.low * b.high};
}

template <class T> __device__ Wide<T> wide_square(T x) {
  return wide_product<T>({x, 0}, {x, 0});
}

template <class T> __device__ Wide<T> wide_quotient(Wide<T> a, T b) {
  T high = divide(a.high, b, to_nearest);
  return {high, (fma(-high, b, a.high) + a.low) / b};
}

/// 1 / sqrt(a), by one Newton step from the plain approximation.
template <class T> __device__ T wide_rsqrt(Wide<T> a) {
  T r = divide(T(1), square_root(a.high, to_nearest), to_nearest);
  Wide<T> one = wide_product(wide_square(r), a);
  T residual = (1 - one.high) - one.low;
  return fma(r, fma(T(0.375f) * residual, residual, residual / 2), r);
}

} // namespace __cuclid

#endif
