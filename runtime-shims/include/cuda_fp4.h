/* The 4-bit floating-point format. C gets only the storage types. */
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__

#include "cuda_fp6.h"

#define __CUDA_FP4_TYPES_EXIST__

typedef unsigned char __nv_fp4_storage_t;
typedef unsigned char __nv_fp4x2_storage_t;
typedef unsigned short __nv_fp4x4_storage_t;

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;

#ifdef __cplusplus
extern "C++" {

__CUCLID_TINY_TYPES(fp4, e2m1, E2M1)

__CUCLID_TINY_ENCODERS(fp4, __nv_fp4, 4, __nv_fp4_interpretation_t,
                       cudaRoundMode,
                       ((void)first, __cuclid::E2M1::encode(x, second)))
__CUCLID_TINY_DECODERS(fp4, 4, __cuclid::E2M1::decode(bits))

} // extern "C++"
#endif

#endif
