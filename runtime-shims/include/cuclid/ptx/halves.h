// PTX's instructions on half-precision values, alone or in pairs.
#ifndef CUCLID_PTX_HALVES_H
#define CUCLID_PTX_HALVES_H

#include "../half/formats.h"
#include "floats.h"

namespace __cuclid_ptx {

template <class Format, int Count> struct Halves {
  static constexpr u32 ones = 0x10001 * Format::one, signs = 0x80008000;

  static __device__ f32 decode(u32 bits) {
    return Format::decode(bits & 0xffff);
  }

  template <class T> static __device__ u32 encode(T x, int mode) {
    return Format::encode(__cuclid::odd_float(x), (cudaRoundMode)mode);
  }

  static __device__ u32 fma(u32 a, u32 b, u32 c) {
    u32 result = 0;
    for (int at = 0; at < 16 * Count; at += 16)
      result |= Format::nearest(__cuclid::odd_fma(
                    decode(a >> at), decode(b >> at), decode(c >> at)))
                << at;
    return result;
  }

  template <f32 (&Operation)(f32, f32)>
  static __device__ u32 each(u32 a, u32 b = 0) {
    u32 result = 0;
    for (int at = 0; at < 16 * Count; at += 16)
      result |= Format::nearest(Operation(decode(a >> at), decode(b >> at)))
                << at;
    return result;
  }
};

typedef Halves<__cuclid::F16, 1> f16;
typedef Halves<__cuclid::F16, 2> f16x2;
typedef Halves<__cuclid::BF16, 1> bf16;
typedef Halves<__cuclid::BF16, 2> bf16x2;

__device__ inline f32 first_ex2(f32 x, f32) { return ::exp2f(x); }
__device__ inline f32 first_tanh(f32 x, f32) { return ::tanhf(x); }

} // namespace __cuclid_ptx

#endif
