// The device side of the C library, apart from its mathematics.
#ifndef CUCLID_DEVICE_C_LIBRARY_H
#define CUCLID_DEVICE_C_LIBRARY_H

#include "../../host_defines.h"

#include <stddef.h>

extern "C" {
__device__ int printf(const char *format, ...) __CUCLID_BUILTIN("printf");
__device__ void __assert_fail(const char *expression, const char *file,
                              unsigned line, const char *function)
    __CUCLID_BUILTIN("cuclid_assert_fail:effects,log,tagged");

__device__ void *malloc(size_t size)
    __CUCLID_BUILTIN("cuclid_malloc:effects,heap");
__device__ void free(void *block)
    __CUCLID_BUILTIN("cuclid_free:effects,heap,tagged");

__device__ long clock() __CUCLID_BUILTIN("cuclid_clock:varies");
}

__device__ inline void *memcpy(void *to, const void *from, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((unsigned char *)to)[i] = ((const unsigned char *)from)[i];
  return to;
}

__device__ inline void *memset(void *to, int byte, size_t size) {
  for (size_t i = 0; i < size; i++)
    ((unsigned char *)to)[i] = byte;
  return to;
}

#endif
