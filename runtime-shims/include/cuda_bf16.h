/* bfloat16. C gets only the raw types. */
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

#define __CUDA_BF16_TYPES_EXIST__

typedef struct __align__(2) {
  unsigned short x;
} __nv_bfloat16_raw;
typedef struct __align__(4) {
  unsigned short x, y;
} __nv_bfloat162_raw;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16((unsigned short)1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16((unsigned short)0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16((unsigned short)0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16((unsigned short)0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16((unsigned short)0x7fff)

#ifdef __cplusplus
extern "C++" {

#define __CUCLID_HALF __nv_bfloat16
#define __CUCLID_PAIR __nv_bfloat162
#define __CUCLID_HALF_RAW __nv_bfloat16_raw
#define __CUCLID_PAIR_RAW __nv_bfloat162_raw
#define __CUCLID_SIBLING __half
#define __CUCLID_NAMED(Before, After) Before##bfloat16##After
#define __CUCLID_BROADCAST __bfloat162bfloat162
#define __CUCLID_FORMAT __cuclid::BF16
#define __CUCLID_PTX_TYPE "bf16"
#define __CUCLID_CONVERSION_ARCH 800
#define __CUCLID_ARITHMETIC_ARCH 900
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __CUCLID_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __CUCLID_HALF_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __CUCLID_PAIR_OPERATORS
#endif
#include "cuclid/half/api.inc"

__CUCLID_BOTH __half::__half(__nv_bfloat16 x)
    : __half(__float2half(__bfloat162float(x))) {}
__CUCLID_BOTH __nv_bfloat16::__nv_bfloat16(__half x)
    : __nv_bfloat16(__float2bfloat16(__half2float(x))) {}

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif

} // extern "C++"
#endif

#endif
