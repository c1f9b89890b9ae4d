// The arithmetic of linear filtering, as measured on NVIDIA's hardware.
#ifndef CUCLID_TEXTURE_FILTERING_H
#define CUCLID_TEXTURE_FILTERING_H

#include "texels.h"

namespace __cuclid {

/// Deals `share` 256ths out among four texels, along x and then y, given the
/// place between them in 256ths. Each weight is a whole number too.
/// `Whole` promises a share of 256, which takes fewer steps.
template <bool Whole = false>
__device__ int4 weights_of(int x, int y, int share) {
  int right = Whole ? x : (x * share + 128) >> 8, left = share - right;
  int lower_right = (right * y + 128) >> 8;
  int lower_left = Whole ? y - lower_right : (left * y + 127) >> 8;
  return {left - lower_left, right - lower_right, lower_left, lower_right};
}

/// Does a filter that gives this float all the weight return it as it is?
__device__ inline bool passes_filter(unsigned bits) {
  return bits << 1 == 0 || (bits >> 23 & 255) - 1 < 254;
}

/// The sum of one channel over each four texels of a fetch, bit for bit.
///
/// Integers are summed exactly, and rounded to a 16-bit fraction. Four floats
/// are cut off 4 bits below the last digit of the largest, and summed exactly;
/// the total is rounded with ties away from zero.
struct ExactSum {
  enum { guard_bits = 24, point = 127 + 23 + 4 + 8 + guard_bits };

  long long value = 0; // times 2 to the power of exponent - point, if of floats
  int exponent = 0;
  unsigned signs = ~0u; // the top bit is set while all are negative
  float special = 0;    // the sum of the infinities and NaNs

  __device__ static bool is_special(unsigned bits) {
    return bits << 1 >= 0xff000000;
  }
  __device__ static float only_special(unsigned bits) {
    return is_special(bits) ? bits_float(bits) : 0;
  }

  __device__ static int exponent_of(unsigned bits, int weight) {
    return weight ? bits >> 23 & 255 : 0;
  }

  __device__ __forceinline__ long long term(unsigned bits, int weight, int top,
                                            unsigned format) {
    int own = bits >> 23 & 255;
    signs &= weight ? bits : ~0u;
    int digits = own ? (bits & 0x7fffff) << 4 | 1 << 27 : 0;
    digits >>= min((unsigned)(top - own), 31u) & 31;
    digits &= format & is_srgb           ? ~0xfffff
              : format & is_half_channel ? ~0x1fff
                                         : ~0;
    return (long long)digits * (bits >> 31 ? -weight : weight);
  }

  __device__ __forceinline__ void add(uint4 t, int4 w, unsigned format) {
    if (format & reads_fractions) {
      value += (int)(t.x * w.x + t.y * w.y + t.z * w.z + t.w * w.w);
      return;
    }
    if (is_special(t.x) | is_special(t.y) | is_special(t.z) | is_special(t.w))
      special += only_special(t.x) + only_special(t.y) + only_special(t.z) +
                 only_special(t.w);
    int top = max(max(exponent_of(t.x, w.x), exponent_of(t.y, w.y)),
                  max(exponent_of(t.z, w.z), exponent_of(t.w, w.w)));
    top = format & is_half_channel ? max(top, (int)F16::least_exponent) : top;
    long long four = term(t.x, w.x, top, format) + term(t.y, w.y, top, format) +
                     term(t.z, w.z, top, format) + term(t.w, w.w, top, format);
    int common = max(top, exponent);
    value = (value >> (min(common - exponent, 63) & 63)) +
            (four * (1 << guard_bits) >> (min(common - top, 63) & 63));
    exponent = common;
  }

  __device__ unsigned fraction(unsigned format) const {
    int sum = (int)value;
    if (!(format & is_signed_channel))
      return fraction_of<0xffff>(
          ((format & has_bytes ? sum * 257 : sum) + 128) >> 8);
    return fraction_of<0x7fff>(format & has_bytes
                                   ? sum + (((sum >> 4) * 257 + 1024) >> 11)
                                   : (sum + 128) >> 8);
  }

  __device__ __forceinline__ unsigned result(unsigned format) const {
    if (format & reads_fractions)
      return fraction(format);
    if (special != 0)
      return special == special         ? float_bits(special)
             : format & is_half_channel ? 0x7fffe000
                                        : 0x7fffffff;
    unsigned sign = (value ? (unsigned)(value >> 32) : signs) & 0x80000000;
    unsigned long long magnitude = value < 0 ? -value : value;
    int dropped =
        64 - __clzll(magnitude) - (format & is_half_channel ? 11 : 24);
    dropped =
        max(dropped, format & is_half_channel ? point - 24 - exponent : 1);
    unsigned digits = (unsigned)((magnitude >> ((dropped - 1) & 63)) + 1) >> 1;
    int bits = float_bits((float)digits);
    int scale = dropped + exponent - point;
    return digits && (bits >> 23) + scale > 0 ? sign | (bits + scale * 0x800000)
                                              : sign;
  }
};

/// The same for floats, to the last bit or two of the largest. It works on
/// differences, so that a flat part of a texture stays exactly flat, and on
/// halves of them, which cannot overflow. It has no branch, which would keep a
/// GPU from starting on the next fetch's loads.
struct QuickSum {
  float first = 0, sum = 0;
  float special = 0; // finite unless a texel is not, and then their sum
  bool has_first = false;

  __device__ __forceinline__ void term(unsigned bits, int weight) {
    // weight / 256, without a conversion
    float share = bits_float(0x47000000 + weight) - 32768;
    sum = fmaf(fmaf(bits_float(bits), 0.5f, -(first * 0.5f)), share, sum);
    special = fmaf(bits_float(bits), 1.0f / 16, special);
  }

  __device__ __forceinline__ void add(uint4 t, int4 w, unsigned) {
    if (has_first)
      term(t.x, w.x);
    else
      first = bits_float(t.x), special = first * 0.5f;
    has_first = true;
    term(t.y, w.y), term(t.z, w.z), term(t.w, w.w);
  }

  __device__ unsigned result(unsigned) const {
    return float_bits(fabsf(special) <= __FLT_MAX__ ? fmaf(sum, 2, first)
                                                    : special);
  }
};

/// A sum for each channel. Compilers drop those that a fetch does not return.
template <class Sum> struct Blend {
  Sum x, y, z, w;

  __device__ __forceinline__ static void add_to(Sum &sum, uint4 t, int4 weights,
                                                unsigned format) {
    sum.add({widen_channel(t.x, format), widen_channel(t.y, format),
             widen_channel(t.z, format), widen_channel(t.w, format)},
            weights, format);
  }

  __device__ __forceinline__ void add(uint4 a, uint4 b, uint4 c, uint4 d,
                                      int4 weights, unsigned format) {
    add_to(x, {a.x, b.x, c.x, d.x}, weights, channel_format_of(format, 0));
    add_to(y, {a.y, b.y, c.y, d.y}, weights, channel_format_of(format, 1));
    add_to(z, {a.z, b.z, c.z, d.z}, weights, channel_format_of(format, 2));
    add_to(w, {a.w, b.w, c.w, d.w}, weights, channel_format_of(format, 3));
  }

  __device__ __forceinline__ uint4 result(unsigned format) const {
    return {x.result(channel_format_of(format, 0)),
            y.result(channel_format_of(format, 1)),
            z.result(channel_format_of(format, 2)),
            w.result(channel_format_of(format, 3))};
  }
};

} // namespace __cuclid

#endif
