// Barriers, votes and shuffles: the points where threads meet.
//
// Each `sync` row has a twin in the translator's SyncPoints.def. Rows move 32
// bits, so wider values take two.
#ifndef CUCLID_DEVICE_WARP_H
#define CUCLID_DEVICE_WARP_H

#include "../../device_launch_parameters.h"

#define __CUCLID_SYNC(Name) __CUCLID_BUILTIN("cuclid_" Name ":sync")

// Barriers.
__device__ void __syncthreads() __CUCLID_SYNC("syncthreads");
__device__ int __syncthreads_count(int) __CUCLID_SYNC("syncthreads_count");
__device__ int __syncthreads_and(int) __CUCLID_SYNC("syncthreads_and");
__device__ int __syncthreads_or(int) __CUCLID_SYNC("syncthreads_or");
__device__ void __syncwarp(unsigned = 0xffffffff) __CUCLID_SYNC("syncwarp");

// Votes among the lanes that are there.
__device__ unsigned __activemask() __CUCLID_SYNC("activemask");
__device__ int __any(int) __CUCLID_SYNC("any");
__device__ int __all(int) __CUCLID_SYNC("all");
__device__ unsigned __ballot(int) __CUCLID_SYNC("ballot");

// Votes among the lanes of a mask.
__device__ int __any_sync(unsigned, int) __CUCLID_SYNC("any_sync");
__device__ int __all_sync(unsigned, int) __CUCLID_SYNC("all_sync");
__device__ int __uni_sync(unsigned, int) __CUCLID_SYNC("uni_sync");
__device__ unsigned __ballot_sync(unsigned, int) __CUCLID_SYNC("ballot_sync");

#define __CUCLID_REDUCE(T, Name, Row)                                          \
  __device__ T __reduce_##Name##_sync(unsigned, T)                             \
      __CUCLID_SYNC("reduce_" Row "_sync");

__CUCLID_REDUCE(int, add, "add")
__CUCLID_REDUCE(int, min, "min")
__CUCLID_REDUCE(int, max, "max")
__CUCLID_REDUCE(unsigned, add, "add")
__CUCLID_REDUCE(unsigned, min, "umin")
__CUCLID_REDUCE(unsigned, max, "umax")
__CUCLID_REDUCE(unsigned, and, "and")
__CUCLID_REDUCE(unsigned, or, "or")
__CUCLID_REDUCE(unsigned, xor, "xor")

// A 64-bit value to its bits, and back.
#define __CUCLID_BITS(T, Name)                                                 \
  __device__ unsigned long __cuclid_bits(T) __CUCLID_BUILTIN("as_ulong");      \
  template <>                                                                  \
  __device__ T __cuclid_from_bits<T>(unsigned long)                            \
      __CUCLID_BUILTIN("as_" Name);

template <class _Type> __device__ _Type __cuclid_from_bits(unsigned long);
__CUCLID_BITS(long, "long")
__CUCLID_BITS(long long, "long")
__CUCLID_BITS(unsigned long, "ulong")
__CUCLID_BITS(unsigned long long, "ulong")
__CUCLID_BITS(double, "double")

#define __CUCLID_NARROW(Each, ...)                                             \
  Each(int, __VA_ARGS__) Each(unsigned, __VA_ARGS__) Each(float, __VA_ARGS__)
#define __CUCLID_WIDE(Each, ...)                                               \
  Each(long, __VA_ARGS__) Each(unsigned long, __VA_ARGS__)                     \
      Each(long long, __VA_ARGS__) Each(unsigned long long, __VA_ARGS__)       \
          Each(double, __VA_ARGS__)

// Shuffles.
#define __CUCLID_NARROW_SHUFFLE(T, Name, Lane)                                 \
  __device__ T __##Name##_sync(unsigned, T, Lane, int = 32)                    \
      __CUCLID_SYNC(#Name "_sync");

#define __CUCLID_WIDE_SHUFFLE(T, Name, Lane)                                   \
  __device__ inline T __##Name##_sync(unsigned mask, T value, Lane lane,       \
                                      int width = 32) {                        \
    unsigned long bits = __cuclid_bits(value);                                 \
    unsigned long low = __##Name##_sync(mask, (unsigned)bits, lane, width);    \
    unsigned long high =                                                       \
        __##Name##_sync(mask, (unsigned)(bits >> 32), lane, width);            \
    return __cuclid_from_bits<T>(high << 32 | low);                            \
  }

#define __CUCLID_OLD_SHUFFLE(T, Name, Lane)                                    \
  __device__ inline T __##Name(T value, Lane lane, int width = 32) {           \
    return __##Name##_sync(__activemask(), value, lane, width);                \
  }

#define __CUCLID_SHUFFLE(Name, Lane)                                           \
  __CUCLID_NARROW(__CUCLID_NARROW_SHUFFLE, Name, Lane)                         \
  __CUCLID_NARROW(__CUCLID_OLD_SHUFFLE, Name, Lane)                            \
  __CUCLID_WIDE(__CUCLID_WIDE_SHUFFLE, Name, Lane)                             \
  __CUCLID_WIDE(__CUCLID_OLD_SHUFFLE, Name, Lane)

__CUCLID_SHUFFLE(shfl, int)
__CUCLID_SHUFFLE(shfl_up, unsigned)
__CUCLID_SHUFFLE(shfl_down, unsigned)
__CUCLID_SHUFFLE(shfl_xor, int)

// Matches.
#define __CUCLID_NARROW_MATCH(T, Name, Row)                                    \
  __device__ unsigned Name(unsigned, T) __CUCLID_SYNC(Row);

#define __CUCLID_WIDE_MATCH(T, Name, Row)                                      \
  __device__ inline unsigned Name(unsigned mask, T value) {                    \
    unsigned long bits = __cuclid_bits(value);                                 \
    unsigned low = Name(mask, (unsigned)bits);                                 \
    return low & Name(mask, (unsigned)(bits >> 32));                           \
  }

#define __CUCLID_MATCH_ALL(T, Name)                                            \
  __device__ inline unsigned Name(unsigned mask, T value, int *same) {         \
    unsigned lanes = __cuclid_match_all(mask, value);                          \
    *same = lanes != 0;                                                        \
    return lanes;                                                              \
  }

__CUCLID_NARROW(__CUCLID_NARROW_MATCH, __match_any_sync, "match_any_sync")
__CUCLID_NARROW(__CUCLID_NARROW_MATCH, __cuclid_match_all, "match_all_sync")
__CUCLID_WIDE(__CUCLID_WIDE_MATCH, __match_any_sync, "match_any_sync")
__CUCLID_WIDE(__CUCLID_WIDE_MATCH, __cuclid_match_all, "match_all_sync")
__CUCLID_NARROW(__CUCLID_MATCH_ALL, __match_all_sync)
__CUCLID_WIDE(__CUCLID_MATCH_ALL, __match_all_sync)

#undef __CUCLID_BITS
#undef __CUCLID_MATCH_ALL
#undef __CUCLID_NARROW
#undef __CUCLID_NARROW_MATCH
#undef __CUCLID_NARROW_SHUFFLE
#undef __CUCLID_OLD_SHUFFLE
#undef __CUCLID_REDUCE
#undef __CUCLID_SHUFFLE
#undef __CUCLID_SYNC
#undef __CUCLID_WIDE
#undef __CUCLID_WIDE_MATCH
#undef __CUCLID_WIDE_SHUFFLE

#endif
