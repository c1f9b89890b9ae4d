// Floating-point formats narrower than float, as bits, for host and device.
//
// Every value reaches such a format from a float. One that no float holds is
// first rounded to the neighbour whose last bit is odd: that keeps the fact
// that it was inexact, so the second rounding is as if it were the only one.
#ifndef CUCLID_HALF_FORMATS_H
#define CUCLID_HALF_FORMATS_H

#include "../../device_types.h"
#include "../device/target.h"

#include <math.h>
#include <string.h>

#define __CUCLID_BOTH __host__ __device__ inline

namespace __cuclid {

typedef unsigned __attribute__((may_alias)) AnyWord;

__CUCLID_BOTH __CUCLID_BUILTIN("as_uint") unsigned float_bits(float x) {
  unsigned bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

__CUCLID_BOTH __CUCLID_BUILTIN("as_float") float bits_float(unsigned bits) {
  float x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

// Rounds to odd, given the nearest float and on which side the value lies.
__CUCLID_BOTH float toward_odd(float nearest, bool is_above, bool is_below) {
  unsigned bits = float_bits(nearest);
  bool is_inside = bits >> 31 ? is_above : is_below;
  return bits_float((bits - is_inside) | (is_above || is_below));
}

__CUCLID_BOTH float odd_float(float x) { return x; }

__CUCLID_BOTH float odd_float(double x) {
  float nearest = (float)x;
  return toward_odd(nearest, x > nearest, x < nearest);
}

template <class Integer> __CUCLID_BOTH float odd_float(Integer x) {
  float nearest = (float)x;
  if (sizeof x <= 2)
    return nearest;
  // The largest integers round up to a power of two that their type lacks.
  const int digits = 8 * sizeof x - (Integer(-1) < Integer(1));
  if (nearest == 2.0f * (1ull << (digits - 1)))
    return toward_odd(nearest, false, true);
  return toward_odd(nearest, x > (Integer)nearest, x < (Integer)nearest);
}

// a * b + c, for operands of at most 12 significant bits.
__CUCLID_BOTH float odd_fma(float a, float b, float c) {
  float sum = fmaf(a, b, c);
  if (float_bits(sum) & 0xfff)
    return sum; // It is no value or midpoint of such a format.
  float lost =
      fabsf(c) >= fabsf(a * b) ? fmaf(a, b, c - sum) : fmaf(a, b, -sum) + c;
  return toward_odd(sum, lost > 0, lost < 0);
}

#ifdef __CUDACC__
// `rough` is Name(x), a few units off. It rounds rightly to a format unless a
// midpoint is that close, and then doubles decide, if the device has them.
#define __CUCLID_SETTLED(Name, Exact)                                          \
  __device__ inline __CUCLID_BUILTIN("cuclid_half_odd_" #Name) float           \
  odd_##Name(float narrow) {                                                   \
    double x = narrow;                                                         \
    return odd_float(Exact);                                                   \
  }                                                                            \
  template <class Format>                                                      \
  __device__ float settled_##Name(float x, float rough) {                      \
    bool is_clear = Format::nearest(rough * (1 - 8.0f / (1 << 24))) ==         \
                    Format::nearest(rough * (1 + 8.0f / (1 << 24)));           \
    return is_clear ? rough : odd_##Name(x);                                   \
  }
__CUCLID_SETTLED(rsqrt, 1 / ::sqrt(x))
__CUCLID_SETTLED(exp, ::exp(x))
__CUCLID_SETTLED(exp2, ::exp2(x))
__CUCLID_SETTLED(exp10, ::exp10(x))
__CUCLID_SETTLED(log, ::log(x))
__CUCLID_SETTLED(log2, ::log2(x))
__CUCLID_SETTLED(log10, ::log10(x))
__CUCLID_SETTLED(cos, ::cos(x))
__CUCLID_SETTLED(sin, ::sin(x))
__CUCLID_SETTLED(tanh, ::tanh(x))
#undef __CUCLID_SETTLED
#endif

// Truncates as NVIDIA does: saturating, and with its own results for NaN.
template <class Integer> __CUCLID_BOTH Integer saturating_cast(float x) {
#ifdef __CUDA_ARCH__
  if (sizeof(Integer) >= 4)
    return (Integer)x;
#endif
  const bool is_signed = Integer(-1) < Integer(1);
  const Integer most = Integer(~0ull >> (64 - 8 * sizeof(Integer) + is_signed));
  const Integer least = Integer(~most);
  if (x != x)
    return Integer(1ull << 63);
  return x >= (float)most ? most : x <= (float)least ? least : (Integer)x;
}

/// Describes a format of a sign, an exponent and a fraction. `Largest` is its
/// largest finite magnitude, and `Overflow` what lies beyond that.
#define __CUCLID_LAYOUT(ExponentBits, FractionBits, Largest, Overflow)         \
  enum : int {                                                                 \
    fraction_bits = FractionBits,                                              \
    least_exponent = 129 - (1 << (ExponentBits - 1)) /* as a float has it */   \
  };                                                                           \
  enum : unsigned {                                                            \
    sign = 1u << (ExponentBits + FractionBits),                                \
    not_a_number = sign - 1,                                                   \
    largest = Largest,                                                         \
    overflow = Overflow                                                        \
  }

template <class Self> struct Format {
  __CUCLID_BOTH static unsigned encode(float x, cudaRoundMode mode,
                                       bool saturates = false) {
    unsigned bits = float_bits(x), magnitude = bits & 0x7fffffff;
    bool is_negative = bits >> 31;
    bool goes_out = mode == (is_negative ? cudaRoundMinInf : cudaRoundPosInf);
    bool to_nearest = mode == cudaRoundNearest;
    int exponent = magnitude < 0x800000 ? 1 : magnitude >> 23;
    unsigned significand = magnitude - ((exponent - 1) << 23);
    int above = exponent - Self::least_exponent;
    int dropped = 23 - Self::fraction_bits - (above < 0 ? above : 0);
    dropped = dropped < 25 ? dropped : 25;
    unsigned rest = (1u << dropped) - 1;
    significand += to_nearest ? rest / 2 + (significand >> dropped & 1)
                   : goes_out ? rest
                              : 0;
    unsigned result = ((above < 0 ? 0 : above) << Self::fraction_bits) +
                      (significand >> dropped);
    if (result > Self::largest)
      result = !saturates && (to_nearest || goes_out || magnitude == 0x7f800000)
                   ? Self::overflow
                   : Self::largest;
    if (magnitude > 0x7f800000)
      return Self::not_a_number;
    return is_negative ? result | Self::sign : result;
  }

  __CUCLID_BOTH static float decode(unsigned bits) {
    unsigned magnitude = bits & (Self::sign - 1);
    unsigned wide = (magnitude << (23 - Self::fraction_bits)) +
                    ((Self::least_exponent - 1) << 23);
    if (magnitude >> Self::fraction_bits == 0)
      wide = float_bits(bits_float(wide + 0x800000) -
                        bits_float(Self::least_exponent << 23));
    if (magnitude > Self::largest)
      wide = 0x7f800000;
    if (magnitude > Self::largest && magnitude % (1 << Self::fraction_bits))
      return bits_float(0x7fffffff);
    return bits_float(bits & Self::sign ? wide | 0x80000000 : wide);
  }
};

/// IEEE's half precision.
struct F16 : Format<F16> {
  __CUCLID_LAYOUT(5, 10, 0x7bff, 0x7c00);
  enum : unsigned { one = 0x3c00, infinity = 0x7c00 };

  // The bodies of these two serve the host.
  __CUCLID_BOTH
  __CUCLID_BUILTIN("cuclid_half_to_float") static float decode(unsigned bits) {
    return Format::decode(bits);
  }
  __CUCLID_BOTH
  __CUCLID_BUILTIN("cuclid_half_from_float") static unsigned nearest(float x) {
    unsigned bits = float_bits(x), magnitude = bits & 0x7fffffff;
    unsigned normal =
        (magnitude - (112 << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
    // Beside 0.5, a float's last bit is worth a subnormal half's.
    unsigned tiny = float_bits(bits_float(magnitude) + 0.5f) - 0x3f000000;
    unsigned result = magnitude < 113 << 23 ? tiny
                      : normal < 0x7c00     ? normal
                                            : 0x7c00;
    return magnitude > 0x7f800000 ? 0x7fff : (bits >> 16 & 0x8000) | result;
  }
};

/// The upper half of a float.
struct BF16 : Format<BF16> {
  __CUCLID_LAYOUT(8, 7, 0x7f7f, 0x7f80);
  enum : unsigned { one = 0x3f80, infinity = 0x7f80 };

  __CUCLID_BOTH static unsigned nearest(float x) {
    unsigned bits = float_bits(x);
    return (bits & 0x7fffffff) > 0x7f800000
               ? 0x7fff
               : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }

  __CUCLID_BOTH static float decode(unsigned bits) {
    return bits_float(bits << 16);
  }
};

} // namespace __cuclid

#endif
