/* The 8-bit floating-point formats. C gets only the storage types. */
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__

#include "cuda_bf16.h"

#define __CUDA_FP8_TYPES_EXIST__

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t {
  __NV_E4M3,
  __NV_E5M2
} __nv_fp8_interpretation_t;

#ifdef __cplusplus
extern "C++" {
#include "cuclid/half/tiny.h"

__CUCLID_TINY_TYPES(fp8, e4m3, E4M3)
__CUCLID_TINY_TYPES(fp8, e5m2, E5M2)
__CUCLID_TINY_TYPES(fp8, e8m0, E8M0)

__CUCLID_TINY_ENCODERS(
    fp8, __nv_fp8, 8, __nv_saturation_t, __nv_fp8_interpretation_t,
    second == __NV_E4M3
        ? __cuclid::E4M3::encode(x, cudaRoundNearest, first == __NV_SATFINITE)
        : __cuclid::E5M2::encode(x, cudaRoundNearest, first == __NV_SATFINITE))
__CUCLID_TINY_DECODERS(fp8, 8,
                       kind == __NV_E4M3 ? __cuclid::E4M3::decode(bits)
                                         : __cuclid::E5M2::decode(bits))

#define __CUCLID_E8M0_ENCODER(...)                                             \
  __CUCLID_TINY_ENCODER(                                                       \
      e8m0, __nv_fp8, 8, __nv_saturation_t, cudaRoundMode,                     \
      __cuclid::E8M0::encode(x, second, first == __NV_SATFINITE), __VA_ARGS__)
__CUCLID_E8M0_ENCODER(float, float2, float, float2)
__CUCLID_E8M0_ENCODER(double, double2, double, double2)
__CUCLID_E8M0_ENCODER(bfloat16raw, bfloat162raw, __nv_bfloat16_raw,
                      __nv_bfloat162_raw)
#undef __CUCLID_E8M0_ENCODER

__CUCLID_BOTH
__nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t bits) {
  return __float2bfloat16(__cuclid::E8M0::decode(bits));
}
__CUCLID_BOTH __nv_bfloat162_raw
__nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t bits) {
  return __float22bfloat162_rn(__cuclid::decode_pair<__cuclid::E8M0>(bits));
}

} // extern "C++"
#endif

#endif
