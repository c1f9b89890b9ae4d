// Conversions to and from the 8-, 6- and 4-bit floating-point formats, on the device and on the host.
#include <cuda_fp4.h>
#include <cstring>
#include "Inputs/table.h"

const int COUNT = 2048;

#define BOTH __host__ __device__ inline
BOTH unsigned bits(float x) { unsigned u; memcpy(&u, &x, 4); return x != x ? ~0u : u; }
BOTH unsigned bits(float2 v) { return bits(v.x) * 3 + bits(v.y); }
BOTH unsigned bits(float4 v) { return bits(v.x) * 3 + bits(v.y) * 5 + bits(v.z) * 7 + bits(v.w); }
BOTH unsigned bits(__half_raw h) { return bits(__half2float(h)); }
BOTH unsigned bits(__half2_raw h) { return bits(__half22float2(h)); }
BOTH unsigned bits(__nv_bfloat16_raw h) { return h.x; }
template <class Integer> BOTH unsigned bits(Integer i) { return (unsigned)i; }

// On, and one bit beside, the values and the midpoints.
BOTH float real(int i) {
  const unsigned edges[] = {0, 0x7f800000, 0x7fc00000, 0x7f7fffff, 0x00400000, 0x00400001, 1, 0x00800000};
  unsigned u = i < 16 ? edges[i / 2] | i << 31 : ((hash32(i) & 0x80780000) | (108 + hash32(~i) % 37) << 23) + i % 3 - 1;
  float x;
  memcpy(&x, &u, 4);
  return x;
}

template <class Tiny> BOTH Tiny stored(unsigned raw) { Tiny t; t.__x = raw; return t; }

#define TYPES(ROW, Family, Name, Mask) \
  ROW(__nv_##Family##_##Name(x).__x) ROW(__nv_##Family##_##Name(d).__x) ROW(__nv_##Family##_##Name(h).__x) \
  ROW(__nv_##Family##_##Name(i - 600).__x) ROW(__nv_##Family##x2_##Name(make_float2(x, y)).__x) \
  ROW(__nv_##Family##x4_##Name(make_float4(x, y, -x, 1)).__x) ROW((float)stored<__nv_##Family##_##Name>(i & Mask)) \
  ROW((int)stored<__nv_##Family##_##Name>(i & Mask)) ROW((bool)stored<__nv_##Family##_##Name>(i & Mask)) \
  ROW((float2)stored<__nv_##Family##x2_##Name>(raw)) ROW((float4)stored<__nv_##Family##x4_##Name>(raw))

#define ROWS(ROW) \
  TYPES(ROW, fp8, e4m3, 255) TYPES(ROW, fp8, e5m2, 255) TYPES(ROW, fp8, e8m0, 255) TYPES(ROW, fp6, e2m3, 63) \
  TYPES(ROW, fp6, e3m2, 63) TYPES(ROW, fp4, e2m1, 15) \
  ROW(__nv_cvt_float_to_fp8(x, __NV_NOSAT, __NV_E4M3)) ROW(__nv_cvt_double_to_fp8(d, __NV_NOSAT, __NV_E5M2)) \
  ROW(__nv_cvt_float2_to_fp8x2(make_float2(x, y), __NV_SATFINITE, __NV_E5M2)) \
  ROW(__nv_cvt_halfraw_to_fp8(h, __NV_SATFINITE, __NV_E4M3)) ROW(__nv_cvt_fp8x2_to_halfraw2(raw, __NV_E4M3)) \
  ROW(__nv_cvt_float_to_e8m0(x, __NV_NOSAT, cudaRoundZero)) ROW(__nv_cvt_float_to_e8m0(x, __NV_NOSAT, cudaRoundPosInf)) \
  ROW(__nv_cvt_e8m0_to_bf16raw(raw)) ROW(__nv_cvt_float_to_fp6(x, __NV_E3M2, cudaRoundZero)) \
  ROW(__nv_cvt_fp6_to_halfraw(raw, __NV_E2M3)) ROW(__nv_cvt_float2_to_fp4x2(make_float2(x, y), __NV_E2M1, cudaRoundNearest)) \
  ROW(__nv_cvt_fp4x2_to_halfraw2(raw, __NV_E2M1))

BOTH void evaluate(unsigned* out, int i) {
  float x = real(i), y = real(i + COUNT);
  double d = x != x ? 0 : x * (1 + (i / 3 % 3 - 1) * 1e-12);
  __half h = x;
  unsigned raw = hash32(i), row = 0;
  ROWS(STORE_ROW)
}

__global__ void kernel(unsigned* out) { evaluate(out, blockIdx.x * blockDim.x + threadIdx.x); }

int main(int argc, char**) {
  verbose = argc > 1;
  const char* names[] = {ROWS(NAME_ROW)};
  std::vector<unsigned> out(sizeof names / sizeof *names * COUNT);
  unsigned* results = toDevice(out);
  kernel<<<COUNT / 128, 128>>>(results);
  reportRows("device", names, fromDevice(results, out.size()).data(), COUNT);
  for (int i = 0; i < COUNT; i++) evaluate(out.data(), i);
  reportRows("host", names, out.data(), COUNT);
}
