// The integer intrinsics.
#ifndef CUCLID_DEVICE_INTEGER_H
#define CUCLID_DEVICE_INTEGER_H

#include "../../vector_types.h"

// clang-format off
__device__ int __popc(int) __CUCLID_BUILTIN("popcount");
__device__ int __popcll(unsigned long long) __CUCLID_BUILTIN("cuclid_popcount_ulong");
__device__ int __clz(int) __CUCLID_BUILTIN("clz");
__device__ int __clzll(long long) __CUCLID_BUILTIN("cuclid_clz_long");
__device__ int __ffs(int) __CUCLID_BUILTIN("cuclid_ffs_int");
__device__ int __ffsll(long long) __CUCLID_BUILTIN("cuclid_ffs_long");
__device__ unsigned __brev(unsigned) __CUCLID_BUILTIN("cuclid_reverse_bits");
__device__ unsigned __byte_perm(unsigned, unsigned, unsigned) __CUCLID_BUILTIN("cuclid_byte_perm");

__device__ int __mul24(int, int) __CUCLID_BUILTIN("cuclid_mul24_int");
__device__ unsigned __umul24(unsigned, unsigned) __CUCLID_BUILTIN("cuclid_mul24_uint");
__device__ int __mulhi(int, int) __CUCLID_BUILTIN("mul_hi");
__device__ unsigned __umulhi(unsigned, unsigned) __CUCLID_BUILTIN("mul_hi");
__device__ long long __mul64hi(long long, long long) __CUCLID_BUILTIN("mul_hi");
__device__ unsigned long long __umul64hi(unsigned long long, unsigned long long) __CUCLID_BUILTIN("mul_hi");

__device__ int __hadd(int, int) __CUCLID_BUILTIN("hadd");
__device__ unsigned __uhadd(unsigned, unsigned) __CUCLID_BUILTIN("hadd");
__device__ int __rhadd(int, int) __CUCLID_BUILTIN("rhadd");
__device__ unsigned __urhadd(unsigned, unsigned) __CUCLID_BUILTIN("rhadd");

__device__ int __dp4a(int, int, int) __CUCLID_BUILTIN("cuclid_dp4a_int");
__device__ unsigned __dp4a(unsigned, unsigned, unsigned) __CUCLID_BUILTIN("cuclid_dp4a_uint");
// clang-format on

__device__ inline unsigned long long __brevll(unsigned long long x) {
  return (unsigned long long)__brev((unsigned)x) << 32 |
         __brev((unsigned)(x >> 32));
}

__device__ inline unsigned __sad(int x, int y, unsigned sum) {
  return sum + (x > y ? (unsigned)x - y : (unsigned)y - x);
}
__device__ inline unsigned __usad(unsigned x, unsigned y, unsigned sum) {
  return sum + (x > y ? x - y : y - x);
}

// Shifts of the 64 bits high:low. The count wraps, or with `c` stops, at 32.
__device__ inline unsigned __funnelshift_lc(unsigned low, unsigned high,
                                            unsigned count) {
  return count < 32 ? high << (count & 31) | low >> 1 >> (~count & 31) : low;
}
__device__ inline unsigned __funnelshift_rc(unsigned low, unsigned high,
                                            unsigned count) {
  return count < 32 ? low >> (count & 31) | high << 1 << (~count & 31) : high;
}
__device__ inline unsigned __funnelshift_l(unsigned low, unsigned high,
                                           unsigned count) {
  return __funnelshift_lc(low, high, count & 31);
}
__device__ inline unsigned __funnelshift_r(unsigned low, unsigned high,
                                           unsigned count) {
  return __funnelshift_rc(low, high, count & 31);
}

/// The position of the set bit number |offset| from `base` on, upward or (for
/// a negative offset) downward. Offset 0 tests `base` alone. ~0 if none.
__device__ inline unsigned __fns(unsigned mask, unsigned base, int offset) {
  int step = offset < 0 ? -1 : 1;
  for (unsigned position = base; position < 32; position += step) {
    bool set = mask >> position & 1;
    if (offset == 0)
      return set ? position : ~0u;
    if (set && (offset -= step) == 0)
      return position;
  }
  return ~0u;
}

// Dot products of packed integers, added to `sum` with wrap-around.
#define __CUCLID_DOT_PRODUCTS(T, Half, Byte, Half2, Byte4)                     \
  __device__ inline T __dp4a(Byte4 a, Byte4 b, T sum) {                        \
    return (unsigned)sum + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);    \
  }                                                                            \
  __device__ inline T __dp2a_lo(Half2 a, Byte4 b, T sum) {                     \
    return (unsigned)sum + (a.x * b.x + a.y * b.y);                            \
  }                                                                            \
  __device__ inline T __dp2a_hi(Half2 a, Byte4 b, T sum) {                     \
    return (unsigned)sum + (a.x * b.z + a.y * b.w);                            \
  }                                                                            \
  __device__ inline T __dp2a_lo(T a, T b, T sum) {                             \
    return (unsigned)sum +                                                     \
           ((Half)a * (Byte)b + (Half)(a >> 16) * (Byte)(b >> 8));             \
  }                                                                            \
  __device__ inline T __dp2a_hi(T a, T b, T sum) {                             \
    return __dp2a_lo(a, b >> 16, sum);                                         \
  }
__CUCLID_DOT_PRODUCTS(int, short, signed char, short2, char4)
__CUCLID_DOT_PRODUCTS(unsigned, unsigned short, unsigned char, ushort2, uchar4)

#endif
