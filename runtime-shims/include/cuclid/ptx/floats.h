// PTX's comparisons, floating-point instructions and conversions.
#ifndef CUCLID_PTX_FLOATS_H
#define CUCLID_PTX_FLOATS_H

#include "integers.h"

namespace __cuclid_ptx {

#define __CUCLID_COMPARISON(Name, Test)                                        \
  template <class T> __device__ bool Name(T a, T b) { return Test; }
// clang-format off
__CUCLID_COMPARISON(eq, a == b)  __CUCLID_COMPARISON(equ, !(a < b || a > b))
__CUCLID_COMPARISON(ne, a < b || a > b)  __CUCLID_COMPARISON(neu, a != b)
__CUCLID_COMPARISON(lt, a < b)   __CUCLID_COMPARISON(ltu, !(a >= b))
__CUCLID_COMPARISON(le, a <= b)  __CUCLID_COMPARISON(leu, !(a > b))
__CUCLID_COMPARISON(gt, a > b)   __CUCLID_COMPARISON(gtu, !(a <= b))
__CUCLID_COMPARISON(ge, a >= b)  __CUCLID_COMPARISON(geu, !(a < b))
__CUCLID_COMPARISON(lo, a < b)   __CUCLID_COMPARISON(ls, a <= b)
__CUCLID_COMPARISON(hi, a > b)   __CUCLID_COMPARISON(hs, a >= b)
__CUCLID_COMPARISON(num, a == a && b == b)  __CUCLID_COMPARISON(nan, a != a || b != b)
#undef __CUCLID_COMPARISON

/// All ones in an integer, and 1 in a float.
template <class T> __device__ T truth(bool yes) { return -(T)yes; }
template <> __device__ inline f32 truth(bool yes) { return yes; }

template <class T> __device__ bool is_finite(T x) { return ::isfinite(x); }
template <class T> __device__ bool is_infinite(T x) { return ::isinf(x); }
template <class T> __device__ bool is_number(T x) { return x == x; }
template <class T> __device__ bool is_notanumber(T x) { return x != x; }
template <class T> __device__ bool is_normal(T x) { return ::isnormal(x) || x == 0; }
template <class T> __device__ bool is_subnormal(T x) { return is_finite(x) && !is_normal(x); }

template <class T> __device__ T flush(T x) { return is_subnormal(x) ? ::copysign((T)0, x) : x; }
template <> __device__ inline f64 flush(f64 x) { return x; }
template <class T> __device__ T clamp_to_unit(T x) { return x > 0 ? x < 1 ? x : 1 : 0; }

// -0 is less than +0.
template <class T> __device__ T minimum(T a, T b) { return a == b ? ::signbit(a) ? a : b : ::fmin(a, b); }
template <class T> __device__ T maximum(T a, T b) { return a == b ? ::signbit(a) ? b : a : ::fmax(a, b); }

#define __CUCLID_PTX_MODE(Ptx, Cuda, Mode, Whole)                                  \
  constexpr int Ptx = __cuclid::Mode;                                          \
  template <class T> __device__ T Ptx##i(T x) { return ::Whole(x); }           \
  __device__ inline f32 to_f32_##Ptx(s64 x) { return __ll2float_##Cuda(x); }   \
  __device__ inline f32 to_f32_##Ptx(u64 x) { return __ull2float_##Cuda(x); }  \
  __device__ inline f32 to_f32_##Ptx(f64 x) { return __double2float_##Cuda(x); } \
  __device__ inline f64 to_f64_##Ptx(s64 x) { return __ll2double_##Cuda(x); }  \
  __device__ inline f64 to_f64_##Ptx(u64 x) { return __ull2double_##Cuda(x); }
__CUCLID_PTX_MODE(rn, rn, to_nearest, rint)
__CUCLID_PTX_MODE(rz, rz, toward_zero, trunc)
__CUCLID_PTX_MODE(rm, rd, downward, floor)
__CUCLID_PTX_MODE(rp, ru, upward, ceil)
#undef __CUCLID_PTX_MODE

template <class T> __device__ s64 widen(T x) { return x; }
__device__ inline u64 widen(u64 x) { return x; }
// clang-format on

/// A cast saturates only to 32 and 64 bits.
template <class To, class From> __device__ To to_integer(From x) {
  if (sizeof(To) >= 4)
    return (To)x;
  if (sizeof(From) == 8 && x != x)
    return (To)(1ull << (Traits<To>::width - 1));
  return saturate<To>((s32)x);
}

/// Rounds to 10 bits of fraction, with ties away from zero.
__device__ inline u32 to_tf32(f32 x) {
  return (::isfinite(x) ? bits_of(x) + 0x1000 : bits_of(x)) & ~0x1fffu;
}

} // namespace __cuclid_ptx

#endif
