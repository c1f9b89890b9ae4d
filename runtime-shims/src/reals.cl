// For the libraries' kernels: the type that a call computes in, which IS_DOUBLE
// chooses, and its numbers in memory of any cudaDataType that cuBLAS or cuFFT
// takes.
#include "library_types.h"

#if IS_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 real2;
#else
typedef float real;
typedef float2 real2;
#endif

static inline real load_real(__global char *start, long i, int type) {
  switch (type) {
  case CUDA_R_16F:
    return vload_half(i, (__global half *)start);
  case CUDA_R_16BF:
    return as_float((uint)((__global ushort *)start)[i] << 16);
  case CUDA_R_8I:
    return start[i];
  case CUDA_R_32I:
    return ((__global int *)start)[i];
  default:
    return ((__global real *)start)[i];
  }
}

static inline ushort to_bfloat16(float x) {
  uint bits = as_uint(x);
  return isnan(x) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

static inline void store_real(__global char *start, long i, int type,
                              real value) {
  switch (type) {
  case CUDA_R_16F:
    vstore_half_rte((float)value, i, (__global half *)start);
    break;
  case CUDA_R_16BF:
    ((__global ushort *)start)[i] = to_bfloat16(value);
    break;
  case CUDA_R_32I:
    ((__global int *)start)[i] = (int)(long)value;
    break;
  default:
    ((__global real *)start)[i] = value;
  }
}
