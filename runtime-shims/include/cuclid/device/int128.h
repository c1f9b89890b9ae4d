// What `__int128` becomes, signed or not, and what its operators do.
// lib/Lower/Int128.cpp finds these by name.
#ifndef CUCLID_DEVICE_INT128_H
#define CUCLID_DEVICE_INT128_H

#include "integer.h"

#include <math.h>

namespace __cuclid_builtin {

struct alignas(16) int128 {
  unsigned long low, high;
};

__device__ inline int128 int128_from_unsigned(unsigned long x) {
  return {x, 0};
}
__device__ inline int128 int128_from_signed(long x) {
  return {(unsigned long)x, (unsigned long)(x >> 63)};
}
__device__ inline bool int128_is_set(int128 a) { return a.low | a.high; }

__device__ inline int128 int128_and(int128 a, int128 b) {
  return {a.low & b.low, a.high & b.high};
}
__device__ inline int128 int128_or(int128 a, int128 b) {
  return {a.low | b.low, a.high | b.high};
}
__device__ inline int128 int128_xor(int128 a, int128 b) {
  return {a.low ^ b.low, a.high ^ b.high};
}
__device__ inline int128 int128_complement(int128 a) {
  return {~a.low, ~a.high};
}

__device__ inline int128 int128_add(int128 a, int128 b) {
  return {a.low + b.low, a.high + b.high + (a.low + b.low < a.low)};
}
__device__ inline int128 int128_subtract(int128 a, int128 b) {
  return {a.low - b.low, a.high - b.high - (a.low < b.low)};
}
__device__ inline int128 int128_negate(int128 a) {
  return int128_subtract({0, 0}, a);
}
__device__ inline int128 int128_multiply(int128 a, int128 b) {
  return {a.low * b.low,
          __umul64hi(a.low, b.low) + a.low * b.high + a.high * b.low};
}

/// Negative, zero or positive.
__device__ inline int int128_compare_unsigned(int128 a, int128 b) {
  return a.high != b.high ? (a.high < b.high ? -1 : 1)
                          : (a.low > b.low) - (a.low < b.low);
}
__device__ inline int int128_compare_signed(int128 a, int128 b) {
  return int128_compare_unsigned({a.low, a.high ^ 1ul << 63},
                                 {b.low, b.high ^ 1ul << 63});
}

// These count on a shift by 64 or more giving zero, or the sign.
__device__ inline int128 int128_shift_left(int128 a, unsigned count) {
  if (count >= 64)
    return {0, a.low << (count - 64)};
  return {a.low << count, a.high << count | a.low >> (64 - count)};
}
__device__ inline int128 int128_shift_right_unsigned(int128 a, unsigned count) {
  if (count >= 64)
    return {a.high >> (count - 64), 0};
  return {a.low >> count | a.high << (64 - count), a.high >> count};
}
__device__ inline int128 int128_shift_right_signed(int128 a, unsigned count) {
  if (count >= 64)
    return int128_from_signed((long)a.high >> (count - 64));
  return {int128_shift_right_unsigned(a, count).low,
          (unsigned long)((long)a.high >> count)};
}

__device__ inline int int128_width(int128 a) {
  return a.high ? 128 - __clzll(a.high) : 64 - __clzll(a.low);
}
__device__ inline int128 int128_signed_as(int128 a, unsigned long sign) {
  return (long)sign < 0 ? int128_negate(a) : a;
}

__device__ inline int128 int128_divide_unsigned(int128 a, int128 b) {
  if (!(a.high | b.high))
    return {a.low / b.low, 0};
  int128 quotient = {0, 0};
  for (int bit = int128_width(a) - int128_width(b); bit >= 0; bit--) {
    int128 part = int128_shift_left(b, bit);
    quotient = int128_add(quotient, quotient);
    if (int128_compare_unsigned(a, part) >= 0) {
      a = int128_subtract(a, part);
      quotient.low |= 1;
    }
  }
  return quotient;
}
__device__ inline int128 int128_divide_signed(int128 a, int128 b) {
  return int128_signed_as(int128_divide_unsigned(int128_signed_as(a, a.high),
                                                 int128_signed_as(b, b.high)),
                          a.high ^ b.high);
}

#define __CUCLID_REMAINDER(Sign)                                               \
  __device__ inline int128 int128_remainder_##Sign(int128 a, int128 b) {       \
    return int128_subtract(a, int128_multiply(int128_divide_##Sign(a, b), b)); \
  }
__CUCLID_REMAINDER(signed)
__CUCLID_REMAINDER(unsigned)

// The bits that do not fit leave a mark, so that there is only one rounding.
#define __CUCLID_INT128_REAL(T)                                                \
  __device__ inline T int128_to_##T##_unsigned(int128 a) {                     \
    int excess = 64 - __clzll(a.high);                                         \
    bool is_inexact = a.low << (64 - excess);                                  \
    return ldexp(T(int128_shift_right_unsigned(a, excess).low | is_inexact),   \
                 excess);                                                      \
  }                                                                            \
  __device__ inline T int128_to_##T##_signed(int128 a) {                       \
    T size = int128_to_##T##_unsigned(int128_signed_as(a, a.high));            \
    return (long)a.high < 0 ? -size : size;                                    \
  }                                                                            \
  __device__ inline int128 int128_from_real(T x) {                             \
    unsigned long high = ldexp(fabs(x), -64);                                  \
    unsigned long low = fabs(x) - ldexp(T(high), 64);                          \
    return int128_signed_as({low, high}, -long(x < 0));                        \
  }
__CUCLID_INT128_REAL(float)
__CUCLID_INT128_REAL(double)

} // namespace __cuclid_builtin

#endif
