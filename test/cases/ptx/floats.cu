// PTX's floating-point instructions and conversions, with infinities, NaNs and subnormals.
// FLAGS: -arch=sm_80
#include "rows.h"

#define ROWS(X) \
  X(f, "add.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(d, "sub.f64 %0, %1, %2;", "d"(d1), "d"(d2)) \
  X(f, "mul.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(f, "add.rz.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(d, "sub.rm.f64 %0, %1, %2;", "d"(d1), "d"(d2)) \
  X(f, "mul.rp.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(f, "add.ftz.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(f, "mul.rn.ftz.sat.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(f, "sub.sat.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(f, "div.rn.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(d, "div.rz.f64 %0, %1, %2;", "d"(d1), "d"(d2)) \
  X(f, "div.rm.ftz.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(f, "min.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(d, "max.f64 %0, %1, %2;", "d"(d1), "d"(d2)) \
  X(f, "min.ftz.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(f, "max.NaN.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(f, "copysign.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(d, "copysign.f64 %0, %1, %2;", "d"(d1), "d"(d2)) \
  X(f, "fma.rn.f32 %0, %1, %2, %3;", "f"(f1), "f"(f2), "f"(f3)) \
  X(d, "fma.rz.f64 %0, %1, %2, %3;", "d"(d1), "d"(d2), "d"(d3)) \
  X(f, "mad.rp.f32 %0, %1, %2, %3;", "f"(f1), "f"(f2), "f"(f3)) \
  X(f, "fma.rn.ftz.sat.f32 %0, %1, %2, %3;", "f"(f1), "f"(f2), "f"(f3)) \
  X(f, "rcp.rn.f32 %0, %1;", "f"(f1)) \
  X(d, "rcp.rp.f64 %0, %1;", "d"(d1)) \
  X(f, "sqrt.rn.f32 %0, %1;", "f"(f1)) \
  X(d, "sqrt.rz.f64 %0, %1;", "d"(d1)) \
  X(f, "abs.f32 %0, %1;", "f"(f1)) \
  X(d, "neg.f64 %0, %1;", "d"(d1)) \
  X(f, "neg.ftz.f32 %0, %1;", "f"(f1)) \
  X(f, "cvt.rni.f32.f32 %0, %1;", "f"(f1)) \
  X(d, "cvt.rmi.f64.f64 %0, %1;", "d"(d1)) \
  X(f, "cvt.rpi.ftz.f32.f32 %0, %1;", "f"(f1)) \
  X(f, "cvt.sat.f32.f32 %0, %1;", "f"(f1)) \
  X(d, "cvt.sat.f64.f64 %0, %1;", "d"(d1)) \
  X(r, "set.eq.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.ne.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.lt.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.le.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.gt.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.ge.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.equ.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.neu.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.ltu.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.leu.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.gtu.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.geu.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.num.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.nan.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "set.eq.ftz.u32.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "{ .reg .pred p; testp.finite.f32 p, %1; selp.u32 %0, 1, 0, p; }", "f"(f1)) \
  X(r, "{ .reg .pred p; testp.infinite.f64 p, %1; selp.u32 %0, 1, 0, p; }", "d"(d1)) \
  X(r, "{ .reg .pred p; testp.number.f32 p, %1; selp.u32 %0, 1, 0, p; }", "f"(f1)) \
  X(r, "{ .reg .pred p; testp.notanumber.f64 p, %1; selp.u32 %0, 1, 0, p; }", "d"(d1)) \
  X(r, "{ .reg .pred p; testp.normal.f32 p, %1; selp.u32 %0, 1, 0, p; }", "f"(f1)) \
  X(r, "{ .reg .pred p; testp.subnormal.f32 p, %1; selp.u32 %0, 1, 0, p; }", "f"(f1)) \
  X(r, "cvt.rni.s32.f32 %0, %1;", "f"(f1)) \
  X(r, "cvt.rzi.u32.f32 %0, %1;", "f"(f1)) \
  X(l, "cvt.rmi.s64.f32 %0, %1;", "f"(f1)) \
  X(l, "cvt.rpi.u64.f64 %0, %1;", "d"(d1)) \
  X(r, "cvt.rni.s32.f64 %0, %1;", "d"(d1)) \
  X(r, "cvt.rzi.u32.f64 %0, %1;", "d"(d1)) \
  X(h, "cvt.rni.s16.f32 %0, %1;", "f"(f1)) \
  X(h, "cvt.rzi.u16.f64 %0, %1;", "d"(d1)) \
  X(h, "cvt.rmi.s16.f64 %0, %1;", "d"(d1)) \
  X(r, "cvt.rni.sat.u8.f32 %0, %1;", "f"(f1)) \
  X(r, "cvt.rzi.s8.f32 %0, %1;", "f"(f1)) \
  X(r, "cvt.rzi.s8.f64 %0, %1;", "d"(d1)) \
  X(r, "cvt.rpi.ftz.s32.f32 %0, %1;", "f"(f1)) \
  X(f, "cvt.rn.f32.s32 %0, %1;", "r"(r1)) \
  X(f, "cvt.rz.f32.u32 %0, %1;", "r"(r1)) \
  X(f, "cvt.rm.f32.s64 %0, %1;", "l"(l1)) \
  X(f, "cvt.rp.f32.u64 %0, %1;", "l"(l1)) \
  X(f, "cvt.rn.f32.s8 %0, %1;", "r"(r1)) \
  X(d, "cvt.rn.f64.s32 %0, %1;", "r"(r1)) \
  X(d, "cvt.rz.f64.u64 %0, %1;", "l"(l1)) \
  X(f, "cvt.rm.f32.f64 %0, %1;", "d"(d1)) \
  X(f, "cvt.rn.ftz.f32.f64 %0, %1;", "d"(d1)) \
  X(d, "cvt.f64.f32 %0, %1;", "f"(f1)) \
  X(d, "cvt.ftz.f64.f32 %0, %1;", "f"(f1)) \
  X(r, "cvt.rna.tf32.f32 %0, %1;", "f"(fmodf(f3, 8) == f3 ? f3 : 1)) \
  X(f, "slct.f32.f32 %0, %1, %2, %3;", "f"(f1), "f"(f2), "f"(f3)) \
  X(f, "fma.rn.f32 %0, %1, 0f40490fdb, -1.5e-1;", "f"(f1)) \
  X(d, "fma.rn.f64 %0, %1, 0d400921fb54442d18, 0.1;", "d"(d1)) \
  X(d, "mov.b64 %0, {%1, %2};", "r"(r1), "r"(r1 >> 2)) \
  X(r, "{ .reg .f32 t; mov.b32 t, %1; cvt.rzi.s32.f32 %0, t; }", "r"(r1)) \
  X(h, "cvt.rn.f16.f32 %0, %1;", "f"(f1)) \
  X(h, "cvt.rz.f16.f32 %0, %1;", "f"(f1)) \
  X(h, "cvt.rm.f16.f32 %0, %1;", "f"(f1)) \
  X(h, "cvt.rp.f16.f32 %0, %1;", "f"(f1)) \
  X(h, "cvt.rn.f16.f64 %0, %1;", "d"(d1 == d1 ? d1 : 0)) \
  X(h, "cvt.rn.f16.s32 %0, %1;", "r"(r1)) \
  X(h, "cvt.rn.bf16.f32 %0, %1;", "f"(f1)) \
  X(h, "cvt.rz.bf16.f32 %0, %1;", "f"(f1)) \
  X(f, "cvt.f32.f16 %0, %1;", "h"(h1)) \
  X(d, "cvt.f64.f16 %0, %1;", "h"(h1)) \
  X(r, "cvt.rni.s32.f16 %0, %1;", "h"(h1)) \
  X(r, "cvt.rn.f16x2.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(r, "cvt.rn.bf16x2.f32 %0, %1, %2;", "f"(f1), "f"(f2)) \
  X(h, "add.f16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(h, "mul.rn.f16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(r, "sub.f16x2 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "mul.f16x2 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(h, "fma.rn.f16 %0, %1, %2, %3;", "h"(h1), "h"(h2), "h"(h2)) \
  X(r, "fma.rn.f16x2 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r1)) \
  X(r, "fma.rn.bf16x2 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r1)) \
  X(r, "max.f16x2 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(h, "min.bf16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(r, "{ .reg .f32 t; rcp.approx.ftz.f32 t, %1; mul.f32 t, t, 50.0; cvt.rni.s32.f32 %0, t; }", "f"(0.3f + i % 8)) \
  X(r, "{ .reg .f32 t; sqrt.approx.f32 t, %1; mul.f32 t, t, 50.0; cvt.rni.s32.f32 %0, t; }", "f"(0.3f + i % 8)) \
  X(r, "{ .reg .f32 t; rsqrt.approx.ftz.f32 t, %1; mul.f32 t, t, 50.0; cvt.rni.s32.f32 %0, t; }", "f"(0.3f + i % 8)) \
  X(r, "{ .reg .f32 t; sin.approx.f32 t, %1; mul.f32 t, t, 50.0; cvt.rni.s32.f32 %0, t; }", "f"(0.3f + i % 8)) \
  X(r, "{ .reg .f32 t; cos.approx.f32 t, %1; mul.f32 t, t, 50.0; cvt.rni.s32.f32 %0, t; }", "f"(0.3f + i % 8)) \
  X(r, "{ .reg .f32 t; lg2.approx.ftz.f32 t, %1; mul.f32 t, t, 50.0; cvt.rni.s32.f32 %0, t; }", "f"(0.3f + i % 8)) \
  X(r, "{ .reg .f32 t; ex2.approx.f32 t, %1; mul.f32 t, t, 50.0; cvt.rni.s32.f32 %0, t; }", "f"(0.3f + i % 8)) \
  X(r, "{ .reg .f32 t; tanh.approx.f32 t, %1; mul.f32 t, t, 50.0; cvt.rni.s32.f32 %0, t; }", "f"(0.3f + i % 8))

__device__ __noinline__ float real(u32 seed) {
  const u32 edges[] = {0, 0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 0x1234, 0x80700000, 0x4f000000};
  u32 kind = mix(seed) % 8, bits = mix(seed + 7777);
  return kind < 2 ? __uint_as_float(edges[bits % 8]) : kind < 4 ? __uint_as_float(bits) : ((int)bits >> bits % 32) / 64.0f;
}

__global__ void evaluate(Results *out) {
  u32 i = blockIdx.x * THREADS + threadIdx.x, row = 0, r, r1 = edgy(i), r2 = edgy(i + N);
  float f, f1 = real(i), f2 = real(i + N), f3 = real(i + 2 * N);
  double d, d1 = __dmul_rn(f1, i % 2 ? 1 : 1.1), d2 = f2, d3 = f3;
  u64 l, l1 = (u64)r1 << 32 | r2;
  u16 h, h1 = r1, h2 = r2;
  ROWS(RUN)
}

int main() {
  const char *names[] = {ROWS(NAME)};
  return report(evaluate, names);
}
