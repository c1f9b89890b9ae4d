// Euclidean lengths and their reciprocals, free of overflow on the way.
#ifndef CUCLID_DEVICE_NORMS_H
#define CUCLID_DEVICE_NORMS_H

#include "wide.h"

#include <math.h>

namespace __cuclid {

template <class T>
__device__ T vector_length(int count, const T *parts, bool reciprocal) {
  T largest = 0; // An infinity wins even over a NaN.
  for (int i = 0; i < count; i++)
    largest = fmax(largest, fabs(parts[i]));
  if (isinf(largest))
    return reciprocal ? 0 : largest;

  int exponent;
  frexp(largest, &exponent);
  Wide<T> sum = {0, 0};
  for (int i = 0; i < count; i++)
    sum = wide_sum(sum, wide_square(ldexp(parts[i], -exponent)));
  if (!reciprocal)
    return ldexp(sqrt(sum.high + sum.low), exponent);
  return sum.high == 0 ? 1 / sum.high : ldexp(wide_rsqrt(sum), -exponent);
}

} // namespace __cuclid

#define __CUCLID_LENGTH(T, Name, Reciprocal, Parameters, ...)                  \
  __device__ inline T Name Parameters {                                        \
    const T parts[] = {__VA_ARGS__};                                           \
    return __cuclid::vector_length(sizeof parts / sizeof(T), parts,            \
                                   Reciprocal);                                \
  }

#define __CUCLID_NORMS(T, f)                                                   \
  __CUCLID_LENGTH(T, rhypot##f, true, (T x, T y), x, y)                        \
  __CUCLID_LENGTH(T, norm3d##f, false, (T x, T y, T z), x, y, z)               \
  __CUCLID_LENGTH(T, rnorm3d##f, true, (T x, T y, T z), x, y, z)               \
  __CUCLID_LENGTH(T, norm4d##f, false, (T x, T y, T z, T w), x, y, z, w)       \
  __CUCLID_LENGTH(T, rnorm4d##f, true, (T x, T y, T z, T w), x, y, z, w)       \
  __device__ inline T norm##f(int count, const T *parts) {                     \
    return __cuclid::vector_length(count, parts, false);                       \
  }                                                                            \
  __device__ inline T rnorm##f(int count, const T *parts) {                    \
    return __cuclid::vector_length(count, parts, true);                        \
  }

__CUCLID_NORMS(double, )
__CUCLID_NORMS(float, f)

/// Correctly rounded.
__device__ inline float __frsqrt_rn(float x) {
  if (!(x > 0) || isinf(x))
    return rsqrtf(x);
  // So that no part of the root's square is subnormal.
  float scale = x < 1 ? 1 << 25 : 1.0f / (1 << 25), a = x * scale * scale;
  // The first of Newton's steps leaves one unit at most, which the second
  // mends.
  float root = rsqrtf(a);
  for (int step = 0; step < 2; step++) {
    float square = root * root;
    float rest = fmaf(-a, fmaf(root, root, -square), fmaf(-a, square, 1));
    root = fmaf(root * rest, fmaf(0.375f, rest, 0.5f), root);
  }
  return root * scale;
}

#endif
