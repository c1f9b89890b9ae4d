/* make_float4 and its kin. Valid C89. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __CUCLID_MAKE(Type, Parameters, ...)                                   \
  static __inline__ __host__ __device__ __CUCLID_BUILTIN("init")               \
      Type make_##Type Parameters {                                            \
    Type v = {__VA_ARGS__};                                                    \
    return v;                                                                  \
  }

#define __CUCLID_MAKE_4(Type, T)                                               \
  __CUCLID_MAKE(Type, (T x, T y, T z, T w), x, y, z, w)

#define __CUCLID_MAKE_NARROW(Name, T)                                          \
  __CUCLID_MAKE(Name##1, (T x), x)                                             \
  __CUCLID_MAKE(Name##2, (T x, T y), x, y)                                     \
  __CUCLID_MAKE(Name##3, (T x, T y, T z), x, y, z)                             \
  __CUCLID_MAKE_4(Name##4, T)

#define __CUCLID_MAKE_WIDE(Name, T)                                            \
  __CUCLID_MAKE_NARROW(Name, T)                                                \
  __CUCLID_MAKE_4(Name##4_16a, T)                                              \
  __CUCLID_MAKE_4(Name##4_32a, T)

__CUCLID_MAKE_NARROW(char, signed char)
__CUCLID_MAKE_NARROW(uchar, unsigned char)
__CUCLID_MAKE_NARROW(short, short)
__CUCLID_MAKE_NARROW(ushort, unsigned short)
__CUCLID_MAKE_NARROW(int, int)
__CUCLID_MAKE_NARROW(uint, unsigned)
__CUCLID_MAKE_NARROW(float, float)
__CUCLID_MAKE_WIDE(long, long)
__CUCLID_MAKE_WIDE(ulong, unsigned long)
__CUCLID_MAKE_WIDE(longlong, long long)
__CUCLID_MAKE_WIDE(ulonglong, unsigned long long)
__CUCLID_MAKE_WIDE(double, double)

#undef __CUCLID_MAKE_WIDE
#undef __CUCLID_MAKE_NARROW
#undef __CUCLID_MAKE_4
#undef __CUCLID_MAKE

#endif
