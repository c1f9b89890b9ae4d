// The integer intrinsics, computed in a wider type where they could overflow.
#ifndef CUCLID_REFERENCE_INTEGER_H
#define CUCLID_REFERENCE_INTEGER_H

#include "hooks.h"

namespace __cuclid_reference {

__CUCLID_MEANS int popcount(int x) { return __builtin_popcount(x); }
__CUCLID_MEANS int cuclid_popcount_ulong(unsigned long x) {
  return __builtin_popcountl(x);
}
__CUCLID_MEANS int clz(int x) { return x ? __builtin_clz(x) : 32; }
__CUCLID_MEANS int cuclid_clz_long(long x) {
  return x ? __builtin_clzl(x) : 64;
}
__CUCLID_MEANS int cuclid_ffs_int(int x) { return __builtin_ffs(x); }
__CUCLID_MEANS int cuclid_ffs_long(long x) { return __builtin_ffsl(x); }
__CUCLID_MEANS unsigned cuclid_reverse_bits(unsigned x) {
  return __builtin_bitreverse32(x);
}

__CUCLID_MEANS unsigned cuclid_byte_perm(unsigned x, unsigned y,
                                         unsigned selector) {
  unsigned result = 0;
  for (int place = 3; place >= 0; place--) {
    unsigned choice = selector >> 4 * place;
    result = result << 8 | ((choice & 4 ? y : x) >> 8 * (choice & 3) & 255);
  }
  return result;
}

template <class T> __CUCLID_MEANS long low_24_bits(T x) {
  struct {
    T bits : 24;
  } narrow = {x};
  return narrow.bits;
}

#define __CUCLID_WORD_OPERATIONS(T, Suffix, Byte)                              \
  __CUCLID_MEANS T cuclid_mul24_##Suffix(T x, T y) {                           \
    return low_24_bits(x) * low_24_bits(y);                                    \
  }                                                                            \
  __CUCLID_MEANS T mul_hi(T x, T y) { return (__int128)x * y >> 32; }          \
  __CUCLID_MEANS T hadd(T x, T y) { return ((long)x + y) >> 1; }               \
  __CUCLID_MEANS T rhadd(T x, T y) { return ((long)x + y + 1) >> 1; }          \
  __CUCLID_MEANS T cuclid_dp4a_##Suffix(T a, T b, T sum) {                     \
    return sum + (long)(Byte)a * (Byte)b + (Byte)(a >> 8) * (Byte)(b >> 8) +   \
           (Byte)(a >> 16) * (Byte)(b >> 16) + (a >> 24) * (long)(b >> 24);    \
  }
__CUCLID_WORD_OPERATIONS(int, int, signed char)
__CUCLID_WORD_OPERATIONS(unsigned, uint, unsigned char)
#undef __CUCLID_WORD_OPERATIONS

__CUCLID_MEANS long mul_hi(long x, long y) { return (__int128)x * y >> 64; }
__CUCLID_MEANS unsigned long mul_hi(unsigned long x, unsigned long y) {
  return (unsigned __int128)x * y >> 64;
}

#define __CUCLID_BITS_AS(Row, To, From)                                        \
  __CUCLID_MEANS To Row(From x) { return __builtin_bit_cast(To, x); }
#define __CUCLID_ALL_BITS_AS(Row, To, Integer, Real)                           \
  __CUCLID_BITS_AS(Row, To, Integer)                                           \
  __CUCLID_BITS_AS(Row, To, unsigned Integer)                                  \
  __CUCLID_BITS_AS(Row, To, Real)
__CUCLID_ALL_BITS_AS(as_int, int, int, float)
__CUCLID_ALL_BITS_AS(as_uint, unsigned, int, float)
__CUCLID_ALL_BITS_AS(as_float, float, int, float)
__CUCLID_ALL_BITS_AS(as_long, long, long, double)
__CUCLID_ALL_BITS_AS(as_ulong, unsigned long, long, double)
__CUCLID_ALL_BITS_AS(as_double, double, long, double)
#undef __CUCLID_ALL_BITS_AS
#undef __CUCLID_BITS_AS

} // namespace __cuclid_reference

#endif
