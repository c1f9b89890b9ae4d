/* CUDA's vector types, laid out as in CUDA, and dim3. Valid C89. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

#define __CUCLID_STRUCT(Name, Attributes, ...)                                 \
  struct Attributes Name {                                                     \
    __VA_ARGS__;                                                               \
  };                                                                           \
  typedef struct Name Name;

/* A vector that is laid out like OpenCL's type `Twin` is translated to it. */
#define __CUCLID_TWIN(Twin, Bytes)                                             \
  __align__(Bytes) __CUCLID_BUILTIN("vector:" #Twin)

#define __CUCLID_VECTORS_TO_3(Name, T, Twin)                                   \
  __CUCLID_STRUCT(Name##1, , T x)                                              \
  __CUCLID_STRUCT(Name##2, __CUCLID_TWIN(Twin##2, 2 * sizeof(T)), T x, y)      \
  __CUCLID_STRUCT(Name##3, , T x, y, z)

#define __CUCLID_NARROW_VECTORS(Name, T)                                       \
  __CUCLID_VECTORS_TO_3(Name, T, Name)                                         \
  __CUCLID_STRUCT(Name##4, __CUCLID_TWIN(Name##4, 4 * sizeof(T)), T x, y, z, w)

/* Four 8-byte components align to 16 in CUDA, and to 32 in OpenCL. */
#define __CUCLID_WIDE_VECTORS(Name, T, Twin)                                   \
  __CUCLID_VECTORS_TO_3(Name, T, Twin)                                         \
  __CUCLID_STRUCT(Name##4, __align__(16), T x, y, z, w)                        \
  __CUCLID_STRUCT(Name##4_16a, __align__(16), T x, y, z, w)                    \
  __CUCLID_STRUCT(Name##4_32a, __CUCLID_TWIN(Twin##4, 32), T x, y, z, w)

__CUCLID_NARROW_VECTORS(char, signed char)
__CUCLID_NARROW_VECTORS(uchar, unsigned char)
__CUCLID_NARROW_VECTORS(short, short)
__CUCLID_NARROW_VECTORS(ushort, unsigned short)
__CUCLID_NARROW_VECTORS(int, int)
__CUCLID_NARROW_VECTORS(uint, unsigned)
__CUCLID_NARROW_VECTORS(float, float)
__CUCLID_WIDE_VECTORS(long, long, long)
__CUCLID_WIDE_VECTORS(ulong, unsigned long, ulong)
__CUCLID_WIDE_VECTORS(longlong, long long, long)
__CUCLID_WIDE_VECTORS(ulonglong, unsigned long long, ulong)
__CUCLID_WIDE_VECTORS(double, double, double)

#undef __CUCLID_WIDE_VECTORS
#undef __CUCLID_NARROW_VECTORS
#undef __CUCLID_VECTORS_TO_3
#undef __CUCLID_TWIN
#undef __CUCLID_STRUCT

/* The extent of a block or a grid. */
struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned vx = 1, unsigned vy = 1,
                                     unsigned vz = 1)
      : x(vx), y(vy), z(vz) {}
  __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __host__ __device__ constexpr operator uint3() const {
    return uint3{x, y, z};
  }
#endif
};
typedef struct dim3 dim3;

#endif
