/* Half precision. C gets only the raw types. */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#include "cuda_runtime_api.h"
#include "vector_functions.h"

#define __CUDA_FP16_TYPES_EXIST__

typedef struct __align__(2) {
  unsigned short x;
} __half_raw;
typedef struct __align__(4) {
  unsigned short x, y;
} __half2_raw;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half((unsigned short)0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half((unsigned short)0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half((unsigned short)1)
#define CUDART_ONE_FP16 __ushort_as_half((unsigned short)0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half((unsigned short)0x7bff)
#define CUDART_INF_FP16 __ushort_as_half((unsigned short)0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half((unsigned short)0x7fff)

#ifdef __cplusplus
extern "C++" {

struct __nv_bfloat16;

#define __CUCLID_HALF __half
#define __CUCLID_PAIR __half2
#define __CUCLID_HALF_RAW __half_raw
#define __CUCLID_PAIR_RAW __half2_raw
#define __CUCLID_SIBLING __nv_bfloat16
#define __CUCLID_NAMED(Before, After) Before##half##After
#define __CUCLID_BROADCAST __half2half2
#define __CUCLID_FORMAT __cuclid::F16
#define __CUCLID_PTX_TYPE "f16"
#define __CUCLID_CONVERSION_ARCH 530
#define __CUCLID_ARITHMETIC_ARCH 530
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __CUCLID_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __CUCLID_HALF_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __CUCLID_PAIR_OPERATORS
#endif
#include "cuclid/half/api.inc"

typedef __half __nv_half, nv_half;
typedef __half2 __nv_half2, nv_half2;
#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif

} // extern "C++"
#endif

#endif
