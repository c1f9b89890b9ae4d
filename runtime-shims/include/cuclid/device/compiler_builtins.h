// What Clang's `__builtin_NAME` means where the global NAME does not say it.
// The standard library and portable code call these.
#ifndef CUCLID_DEVICE_COMPILER_BUILTINS_H
#define CUCLID_DEVICE_COMPILER_BUILTINS_H

#include "control.h"
#include "integer.h"

#include <math.h>
#include <stddef.h>

namespace __cuclid_builtin {

#define __CUCLID_BIT_COUNTS(T, Suffix, Width)                                  \
  __device__ inline int popcount##Suffix(unsigned T x) {                       \
    return __popc##Width(x);                                                   \
  }                                                                            \
  __device__ inline int parity##Suffix(unsigned T x) {                         \
    return __popc##Width(x) & 1;                                               \
  }                                                                            \
  __device__ inline int clz##Suffix(unsigned T x) { return __clz##Width(x); }  \
  __device__ inline int ctz##Suffix(unsigned T x) {                            \
    return __popc##Width(~x & (x - 1));                                        \
  }                                                                            \
  __device__ inline int ffs##Suffix(T x) { return __ffs##Width(x); }
__CUCLID_BIT_COUNTS(int, , )
__CUCLID_BIT_COUNTS(long, l, ll)
__CUCLID_BIT_COUNTS(long long, ll, ll)

__device__ inline unsigned short bswap16(unsigned short x) {
  return x << 8 | x >> 8;
}
__device__ inline unsigned bswap32(unsigned x) {
  return __byte_perm(x, 0, 0x0123);
}
__device__ inline unsigned long bswap64(unsigned long x) {
  return (unsigned long)bswap32(x) << 32 | bswap32(x >> 32);
}

#define __CUCLID_CLASSIFY(T)                                                   \
  __device__ inline int isinf_sign(T x) {                                      \
    return ::isinf(x) ? x < 0 ? -1 : 1 : 0;                                    \
  }                                                                            \
  __device__ inline int fpclassify(int nan, int infinite, int normal,          \
                                   int subnormal, int zero, T x) {             \
    if (!::isfinite(x))                                                        \
      return ::isnan(x) ? nan : infinite;                                      \
    return ::isnormal(x) ? normal : x == 0 ? zero : subnormal;                 \
  }
__CUCLID_CLASSIFY(float)
__CUCLID_CLASSIFY(double)

__device__ void trap() __CUCLID_BUILTIN("cuclid_abort:effects,log");

__device__ inline void *memmove(void *to, const void *from, size_t size) {
  bool backward = (size_t)to > (size_t)from;
  for (size_t done = 0; done < size; done++) {
    size_t i = backward ? size - 1 - done : done;
    ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
  }
  return to;
}

__device__ inline int memcmp(const void *a, const void *b, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (int difference =
            ((const unsigned char *)a)[i] - ((const unsigned char *)b)[i])
      return difference;
  return 0;
}

__device__ inline size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length])
    length++;
  return length;
}

} // namespace __cuclid_builtin

#endif
