// Every exact operation of half and bfloat16, on edge values and random ones, on the device and on the host.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cstring>
#include "Inputs/table.h"

const int COUNT = 4096;

#define BOTH __host__ __device__ inline
BOTH unsigned bits(__half h) { return __half_as_ushort(h); }
BOTH unsigned bits(__nv_bfloat16 h) { return __bfloat16_as_ushort(h); }
BOTH unsigned bits(__half2 h) { return bits(h.x) | bits(h.y) << 16; }
BOTH unsigned bits(__nv_bfloat162 h) { return bits(h.x) | bits(h.y) << 16; }
BOTH unsigned bits(float x) { unsigned u; memcpy(&u, &x, 4); return x != x ? ~0u : u; }
BOTH unsigned bits(float2 v) { return bits(v.x) * 3 + bits(v.y); }
template <class Integer> BOTH unsigned bits(Integer i) { return (unsigned)i + 7 * (unsigned)((long long)i >> 32); }

// The first 1,024 operands pair each of 32 edge values with each.
BOTH unsigned short operand(int i, int which, int fraction) {
  const unsigned short one = 0x3fff >> fraction << fraction, inf = 0x7fff >> fraction << fraction, least = 1 << fraction;
  const int edges[16] = {0, 1, 3, least - 1, least, one - least, one - 1, one, one + 1, one + least / 2,
                         one + least + least / 4, inf - least, inf - 1, inf, inf + 1, 0x7fff};
  unsigned random = hash32(3 * i + which), edge = which == 0 ? i : which == 1 ? i / 32 : random;
  if (i < 1024) return edges[edge % 16] | (edge & 16) << 11;
  return i < 2048 ? random : (one - 4 * least + random % (12 * least)) | (random >> 31) << 15;
}

// Floats on, and one bit beside, the values and the midpoints of both types.
BOTH float real(int i) {
  unsigned u = hash32(i) & (i & 1 ? 0xffff8000 : 0xfffff000);
  if (i & 2) u = (u & 0x807fffff) | (100 + hash32(~i) % 45) << 23;
  u += i / 4 % 3 - 1;
  if (i < 32) u = operand(i, 0, 7) << 16;
  float x;
  memcpy(&x, &u, 4);
  return x;
}

BOTH long long whole(int i) {
  if (i < 4) return (1ull << (i & 1 ? 63 : 31)) - i / 2;
  return ((long long)((unsigned long long)(hash32(i) & (i & 1 ? 0xff800000 : 0xfff00000)) << 32) >> hash32(~i) % 56) + i / 2 % 3 - 1;
}

#define MODES(ROW, Name, x) ROW(Name##_rn(x)) ROW(Name##_rz(x)) ROW(Name##_ru(x)) ROW(Name##_rd(x))
#define FORMS(ROW, Name, Suffix) ROW(Name##Suffix(a, b)) ROW(Name##2##Suffix(p, q))
#define TESTS(ROW, Name) FORMS(ROW, __h##Name, ) ROW(__h##Name##2_mask(p, q)) ROW(__hb##Name##2(p, q))

#define SHARED(ROW, T) \
  MODES(ROW, __float2##T, x) ROW(H((short)n)) ROW(H((unsigned)n)) ROW(H(n)) \
  ROW(__double2##T(d)) ROW(H(x)) ROW(H(d)) ROW(H((int)n)) ROW(H((unsigned long)n)) ROW(H(Other(x))) \
  ROW(__##T##2float(a)) ROW((int)a) ROW((unsigned char)a) ROW((short)a) ROW((long)a) ROW((bool)a) \
  ROW(__##T##2char_rz(a)) ROW(__##T##2uchar_rz(a)) ROW(__##T##2ushort_rz(a)) ROW(__##T##2uint_rz(a)) ROW(__##T##2ull_rz(a)) \
  ROW(__floats2##T##2_rn(x, -x)) ROW(__float2##T##2_rn(x)) ROW(__float22##T##2_rn(make_float2(x, 1))) \
  ROW(__##T##22float2(p)) ROW(__low2float(p)) ROW(__high2float(p)) ROW(__##T##2##T##2(a)) ROW(__low2##T(p)) \
  ROW(__high2##T(p)) ROW(__low2##T##2(p)) ROW(__high2##T##2(p)) ROW(__lows2##T##2(p, q)) ROW(__highs2##T##2(p, q)) \
  ROW(__lowhigh2highlow(p)) ROW(make_##T##2(a, c)) ROW(__##T##_as_short(a)) \
  FORMS(ROW, __hadd, ) FORMS(ROW, __hadd, _rn) FORMS(ROW, __hadd, _sat) FORMS(ROW, __hsub, ) FORMS(ROW, __hsub, _rn) \
  FORMS(ROW, __hsub, _sat) FORMS(ROW, __hmul, ) FORMS(ROW, __hmul, _rn) FORMS(ROW, __hmul, _sat) \
  FORMS(ROW, __hmax, ) FORMS(ROW, __hmin, ) \
  ROW(__hdiv(a, b)) ROW(__h2div(p, q)) ROW(__hneg(a)) ROW(__hneg2(p)) ROW(__habs(a)) ROW(__habs2(p)) \
  TESTS(ROW, eq) TESTS(ROW, ne) TESTS(ROW, lt) TESTS(ROW, le) TESTS(ROW, gt) TESTS(ROW, ge) \
  TESTS(ROW, equ) TESTS(ROW, neu) TESTS(ROW, ltu) TESTS(ROW, leu) TESTS(ROW, gtu) TESTS(ROW, geu) \
  ROW(__hisnan(a)) ROW(__hisnan2(p)) ROW(__hisinf(a)) \
  ROW(a + b) ROW(p - q) ROW(t = a, t *= b) ROW(t = a, t /= b) ROW(t = a, ++t) ROW(t = a, t--) ROW(u = p, --u) ROW(-a) \
  ROW(a == b) ROW(a != b) ROW(a <= b) ROW(p != q) ROW(p > q)

#define DEVICE(ROW, T) \
  MODES(ROW, __short2##T, (short)n) MODES(ROW, __ushort2##T, (unsigned short)n) MODES(ROW, __int2##T, (int)n) \
  MODES(ROW, __uint2##T, (unsigned)n) MODES(ROW, __ll2##T, n) MODES(ROW, __ull2##T, n) \
  MODES(ROW, __##T##2short, a) MODES(ROW, __##T##2ushort, a) MODES(ROW, __##T##2int, a) MODES(ROW, __##T##2uint, a) \
  MODES(ROW, __##T##2ll, a) MODES(ROW, __##T##2ull, a) \
  ROW(__hfma(a, b, c)) ROW(__hfma2(p, q, r)) ROW(__hfma_sat(a, b, c)) ROW(__hfma2_sat(p, q, r)) \
  ROW(__hfma_relu(a, b, c)) ROW(__hfma2_relu(p, q, r)) ROW(__hcmadd(p, q, r)) ROW(__hfma(a, b, -__hmul_rn(a, b))) \
  FORMS(ROW, __hmax, _nan) FORMS(ROW, __hmin, _nan) \
  ROW(hceil(a)) ROW(h2floor(p)) ROW(hrint(a)) ROW(h2trunc(p)) ROW(hsqrt(a)) ROW(h2rcp(p))

#define OPERANDS(T, Type, Sibling, Fraction) \
  typedef Type H; \
  typedef Sibling Other; \
  H a = __ushort_as_##T(operand(i, 0, Fraction)), b = __ushort_as_##T(operand(i, 1, Fraction)), \
    c = __ushort_as_##T(operand(i, 2, Fraction)), t; \
  Type##2 p(a, b), q(b, c), r(c, a), u; \
  float x = real(i); \
  double d = x != x ? 0 : x * (1 + (i % 3 - 1) * 1e-12); \
  long long n = whole(i); \
  int row = 0;

#define STORE(...) STORE_ROW((__VA_ARGS__))
#define PROGRAM(T, Type, Sibling, Fraction) \
  __global__ void T##_kernel(unsigned* out) { \
    int i = blockIdx.x * blockDim.x + threadIdx.x; \
    OPERANDS(T, Type, Sibling, Fraction) SHARED(STORE, T) DEVICE(STORE, T) \
  } \
  void T##_main() { \
    const char *all[] = {SHARED(NAME_ROW, T) DEVICE(NAME_ROW, T)}, *shared[] = {SHARED(NAME_ROW, T)}; \
    std::vector<unsigned> out(sizeof all / sizeof *all * COUNT); \
    unsigned* results = toDevice(out); \
    T##_kernel<<<COUNT / 128, 128>>>(results); \
    reportRows(#T, all, fromDevice(results, out.size()).data(), COUNT); \
    for (int i = 0; i < COUNT; i++) { OPERANDS(T, Type, Sibling, Fraction) SHARED(STORE, T) } \
    reportRows("host " #T, shared, out.data(), COUNT); \
  }

PROGRAM(half, __half, __nv_bfloat16, 10)
PROGRAM(bfloat16, __nv_bfloat16, __half, 7)

int main(int argc, char**) {
  verbose = argc > 1;
  half_main();
  bfloat16_main();
}
