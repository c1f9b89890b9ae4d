/* The 6-bit floating-point formats. C gets only the storage types. */
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__

#include "cuda_fp8.h"

#define __CUDA_FP6_TYPES_EXIST__

typedef unsigned char __nv_fp6_storage_t;
typedef unsigned short __nv_fp6x2_storage_t;
typedef unsigned __nv_fp6x4_storage_t;

typedef enum __nv_fp6_interpretation_t {
  __NV_E2M3,
  __NV_E3M2
} __nv_fp6_interpretation_t;

#ifdef __cplusplus
extern "C++" {

__CUCLID_TINY_TYPES(fp6, e2m3, E2M3)
__CUCLID_TINY_TYPES(fp6, e3m2, E3M2)

__CUCLID_TINY_ENCODERS(fp6, __nv_fp6, 8, __nv_fp6_interpretation_t,
                       cudaRoundMode,
                       first == __NV_E2M3 ? __cuclid::E2M3::encode(x, second)
                                          : __cuclid::E3M2::encode(x, second))
__CUCLID_TINY_DECODERS(fp6, 8,
                       kind == __NV_E2M3 ? __cuclid::E2M3::decode(bits)
                                         : __cuclid::E3M2::decode(bits))

} // extern "C++"
#endif

#endif
