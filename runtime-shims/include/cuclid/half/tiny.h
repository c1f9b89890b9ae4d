// The storage formats of 8 bits or fewer. They convert, and have no arithmetic.
#ifndef CUCLID_HALF_TINY_H
#define CUCLID_HALF_TINY_H

#include "../../cuda_bf16.h"

#include <type_traits>

namespace __cuclid {

// NVIDIA has instructions for these two.
#define __CUCLID_FP8_FORMAT(Name, Type, ...)                                   \
  __device__ unsigned short ptx_narrow_##Type(float high, float low)           \
      __CUCLID_BUILTIN("cuclid_ptx_half_from_floats_" #Type "x2");             \
  __device__ unsigned ptx_widen_##Type(unsigned short bits)                    \
      __CUCLID_BUILTIN("cuclid_ptx_half_widen_" #Type "x2");                   \
  struct Name : Format<Name> {                                                 \
    __CUCLID_LAYOUT(__VA_ARGS__);                                              \
    __CUCLID_BOTH static unsigned encode(float x, cudaRoundMode mode,          \
                                         bool saturates) {                     \
      if (saturates && mode == cudaRoundNearest) {                             \
        __CUCLID_ON_NVIDIA(890, ptx_narrow_##Type(0, x));                      \
      }                                                                        \
      return Format::encode(x, mode, saturates);                               \
    }                                                                          \
    __CUCLID_BOTH static float decode(unsigned bits) {                         \
      __CUCLID_ON_NVIDIA(890, widen_half(ptx_widen_##Type(bits)));             \
      return Format::decode(bits);                                             \
    }                                                                          \
  }
__CUCLID_FP8_FORMAT(E4M3, e4m3, 4, 3, 0x7e, 0x7f);
__CUCLID_FP8_FORMAT(E5M2, e5m2, 5, 2, 0x7b, 0x7c);
#undef __CUCLID_FP8_FORMAT

struct E2M3 : Format<E2M3> {
  __CUCLID_LAYOUT(2, 3, 0x1f, 0x1f);
};
struct E3M2 : Format<E3M2> {
  __CUCLID_LAYOUT(3, 2, 0x1f, 0x1f);
};
struct E2M1 : Format<E2M1> {
  __CUCLID_LAYOUT(2, 1, 0x7, 0x7);
};

/// A power of two, with no sign and no zero.
struct E8M0 {
  __CUCLID_BOTH static unsigned encode(float x, cudaRoundMode mode,
                                       bool saturates) {
    unsigned magnitude = float_bits(x) & 0x7fffffff;
    if (magnitude > 0x7f800000)
      return 0xff;
    bool goes_up =
        mode == cudaRoundPosInf && magnitude & 0x7fffff && magnitude > 0x400000;
    unsigned result = (magnitude >> 23) + goes_up;
    return result == 0xff && saturates ? 0xfe : result;
  }
  __CUCLID_BOTH static float decode(unsigned bits) {
    bits &= 0xff;
    return bits_float(bits == 0xff ? 0x7fffffff : bits ? bits << 23 : 0x400000);
  }
};

__CUCLID_BOTH float odd_float(__half x) { return __half2float(x); }
__CUCLID_BOTH float odd_float(__nv_bfloat16 x) { return __bfloat162float(x); }
__CUCLID_BOTH float odd_float(__half_raw x) { return __half2float(x); }
__CUCLID_BOTH float odd_float(__nv_bfloat16_raw x) {
  return __bfloat162float(x);
}

/// A pair of any kind, as floats.
template <class Pair> __CUCLID_BOTH float2 odd_floats(Pair pair) {
  return {odd_float(pair.x), odd_float(pair.y)};
}
__CUCLID_BOTH float2 odd_floats(__half2_raw pair) {
  return __half22float2(pair);
}
__CUCLID_BOTH float2 odd_floats(__nv_bfloat162_raw pair) {
  return __bfloat1622float2(pair);
}

/// What the constructors do.
template <class Encoding> __CUCLID_BOTH unsigned encode_finite(float x) {
  return Encoding::encode(
      x,
      std::is_same<Encoding, E8M0>::value ? cudaRoundPosInf : cudaRoundNearest,
      true);
}

/// The bits that one value takes within a vector.
template <class Encoding>
struct Width
    : std::integral_constant<int, std::is_same<Encoding, E2M1>::value ? 4 : 8> {
};

template <class Encoding> struct Tiny {
  Tiny() = default;

#define __CUCLID_FROM(Number)                                                  \
  __CUCLID_BOTH explicit Tiny(Number x)                                        \
      : __x((unsigned char)encode_finite<Encoding>(odd_float(x))) {}
#define __CUCLID_TO(Integer)                                                   \
  __CUCLID_BOTH explicit operator Integer() const {                            \
    return saturating_cast<Integer>(Encoding::decode(__x));                    \
  }
  __CUCLID_FROM(__half)
  __CUCLID_FROM(__nv_bfloat16)
  __CUCLID_FROM(float)
  __CUCLID_FROM(double)
  __CUCLID_WIDE_INTEGERS(__CUCLID_FROM)
  __CUCLID_ALL_INTEGER_TYPES(__CUCLID_TO)
#undef __CUCLID_TO
#undef __CUCLID_FROM

  __CUCLID_BOTH explicit operator float() const {
    return Encoding::decode(__x);
  }
  __CUCLID_BOTH explicit operator double() const { return operator float(); }
  __CUCLID_BOTH explicit operator bool() const { return operator float() != 0; }
  __CUCLID_BOTH explicit operator __half() const {
    return __float2half(operator float());
  }
  __CUCLID_BOTH explicit operator __nv_bfloat16() const {
    return __float2bfloat16(operator float());
  }

  unsigned char __x;
};

template <class Encoding> __CUCLID_BOTH unsigned encode_pair(float2 pair) {
  return encode_finite<Encoding>(pair.x) | encode_finite<Encoding>(pair.y)
                                               << Width<Encoding>::value;
}

template <class Encoding> __CUCLID_BOTH float2 decode_pair(unsigned bits) {
  return {Encoding::decode(bits),
          Encoding::decode(bits >> Width<Encoding>::value)};
}

template <class Encoding, class Storage> struct TinyPair {
  TinyPair() = default;

#define __CUCLID_FROM(Pair)                                                    \
  __CUCLID_BOTH explicit TinyPair(Pair pair)                                   \
      : __x((Storage)encode_pair<Encoding>(odd_floats(pair))) {}
  __CUCLID_FROM(__half2)
  __CUCLID_FROM(__nv_bfloat162)
  __CUCLID_FROM(float2)
  __CUCLID_FROM(double2)
#undef __CUCLID_FROM

  __CUCLID_BOTH explicit operator float2() const {
    return decode_pair<Encoding>(__x);
  }
  __CUCLID_BOTH explicit operator __half2() const {
    return __float22half2_rn(operator float2());
  }
  __CUCLID_BOTH explicit operator __nv_bfloat162() const {
    return __float22bfloat162_rn(operator float2());
  }

  Storage __x;
};

template <class Encoding, class Storage> struct TinyQuad {
  TinyQuad() = default;

#define __CUCLID_FROM(Parameters, Low, High)                                   \
  __CUCLID_BOTH explicit TinyQuad Parameters                                   \
      : __x((Storage)(encode_pair<Encoding>(odd_floats(Low)) |                 \
                      encode_pair<Encoding>(odd_floats(High))                  \
                          << 2 * Width<Encoding>::value)) {}
  __CUCLID_FROM((__half2 low, __half2 high), low, high)
  __CUCLID_FROM((__nv_bfloat162 low, __nv_bfloat162 high), low, high)
  __CUCLID_FROM((float4 v), make_float2(v.x, v.y), make_float2(v.z, v.w))
  __CUCLID_FROM((double4 v), make_double2(v.x, v.y), make_double2(v.z, v.w))
  __CUCLID_FROM((double4_16a v), make_double2(v.x, v.y), make_double2(v.z, v.w))
  __CUCLID_FROM((double4_32a v), make_double2(v.x, v.y), make_double2(v.z, v.w))
#undef __CUCLID_FROM

  __CUCLID_BOTH explicit operator float4() const {
    float2 low = decode_pair<Encoding>(__x);
    float2 high = decode_pair<Encoding>(__x >> 2 * Width<Encoding>::value);
    return {low.x, low.y, high.x, high.y};
  }

  Storage __x;
};

} // namespace __cuclid

/// The types of one, two and four values of a format.
#define __CUCLID_TINY_TYPES(Family, Name, Encoding)                            \
  struct __nv_##Family##_##Name : __cuclid::Tiny<__cuclid::Encoding> {         \
    using Tiny::Tiny;                                                          \
  };                                                                           \
  struct __nv_##Family##x2_##Name                                              \
      : __cuclid::TinyPair<__cuclid::Encoding, __nv_##Family##x2_storage_t> {  \
    using TinyPair::TinyPair;                                                  \
  };                                                                           \
  struct __nv_##Family##x4_##Name                                              \
      : __cuclid::TinyQuad<__cuclid::Encoding, __nv_##Family##x4_storage_t> {  \
    using TinyQuad::TinyQuad;                                                  \
  };

// The `__nv_cvt_` functions into a family. `Bits` is a value's width in a pair,
// and `Encode` finds the bits of the float `x` from `first` and `second`.
#define __CUCLID_TINY_ENCODER(Family, Storage, Bits, First, Second, Encode,    \
                              Word, PairWord, Number, Pair)                    \
  __CUCLID_BOTH Storage##_storage_t __nv_cvt_##Word##_to_##Family(             \
      Number value, First first, Second second) {                              \
    float x = __cuclid::odd_float(value);                                      \
    return (Storage##_storage_t)(Encode);                                      \
  }                                                                            \
  __CUCLID_BOTH Storage##x2_storage_t __nv_cvt_##PairWord##_to_##Family##x2(   \
      Pair pair, First first, Second second) {                                 \
    float2 both = __cuclid::odd_floats(pair);                                  \
    return (Storage##x2_storage_t)(                                            \
        __nv_cvt_float_to_##Family(both.x, first, second) |                    \
        __nv_cvt_float_to_##Family(both.y, first, second) << Bits);            \
  }
#define __CUCLID_TINY_ENCODERS(...)                                            \
  __CUCLID_TINY_ENCODER(__VA_ARGS__, float, float2, float, float2)             \
  __CUCLID_TINY_ENCODER(__VA_ARGS__, double, double2, double, double2)         \
  __CUCLID_TINY_ENCODER(__VA_ARGS__, halfraw, halfraw2, __half_raw,            \
                        __half2_raw)                                           \
  __CUCLID_TINY_ENCODER(__VA_ARGS__, bfloat16raw, bfloat16raw2,                \
                        __nv_bfloat16_raw, __nv_bfloat162_raw)

// Those out of it. `Decode` finds the float from `bits` and `kind`.
#define __CUCLID_TINY_DECODERS(Family, Bits, Decode)                           \
  __CUCLID_BOTH __half_raw __nv_cvt_##Family##_to_halfraw(                     \
      __nv_##Family##_storage_t bits, __nv_##Family##_interpretation_t kind) { \
    (void)kind;                                                                \
    return __float2half(Decode);                                               \
  }                                                                            \
  __CUCLID_BOTH __half2_raw __nv_cvt_##Family##x2_to_halfraw2(                 \
      __nv_##Family##x2_storage_t bits,                                        \
      __nv_##Family##_interpretation_t kind) {                                 \
    return {                                                                   \
        __nv_cvt_##Family##_to_halfraw((unsigned char)bits, kind).x,           \
        __nv_cvt_##Family##_to_halfraw((unsigned char)(bits >> Bits), kind)    \
            .x};                                                               \
  }

#endif
