// PTX's integer, bit, video and carry instructions, at every width and at the edges.
#include "rows.h"

#define ROWS(X) \
  X(h, "add.u16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(l, "add.s64 %0, %1, %2;", "l"(l1), "l"(l2)) \
  X(r, "sub.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "add.sat.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "sub.sat.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(h, "mul.lo.u16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(l, "mul.lo.s64 %0, %1, %2;", "l"(l1), "l"(l2)) \
  X(h, "mul.hi.u16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(h, "mul.hi.s16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(r, "mul.hi.u32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "mul.hi.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(l, "mul.hi.u64 %0, %1, %2;", "l"(l1), "l"(l2)) \
  X(l, "mul.hi.s64 %0, %1, %2;", "l"(l1), "l"(l2)) \
  X(r, "mad.lo.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(h, "mad.hi.s16 %0, %1, %2, %3;", "h"(h1), "h"(h2), "h"(h3)) \
  X(r, "mad.hi.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(l, "mad.hi.s64 %0, %1, %2, %3;", "l"(l1), "l"(l2), "l"(l3)) \
  X(r, "mad.hi.sat.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "mul24.lo.u32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "mul24.lo.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "mul24.hi.u32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "mul24.hi.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "mad24.lo.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "mad24.hi.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "mad24.hi.sat.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(h, "sad.s16 %0, %1, %2, %3;", "h"(h1), "h"(h2), "h"(h3)) \
  X(r, "sad.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(l, "sad.s64 %0, %1, %2, %3;", "l"(l1), "l"(l2), "l"(l3)) \
  X(h, "abs.s16 %0, %1;", "h"(h1)) \
  X(r, "abs.s32 %0, %1;", "r"(r1)) \
  X(l, "abs.s64 %0, %1;", "l"(l1)) \
  X(h, "neg.s16 %0, %1;", "h"(h1)) \
  X(l, "neg.s64 %0, %1;", "l"(l1)) \
  X(h, "min.s16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(l, "min.u64 %0, %1, %2;", "l"(l1), "l"(l2)) \
  X(h, "max.u16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(r, "max.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(h, "and.b16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(l, "or.b64 %0, %1, %2;", "l"(l1), "l"(l2)) \
  X(r, "xor.b32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(h, "not.b16 %0, %1;", "h"(h1)) \
  X(l, "not.b64 %0, %1;", "l"(l1)) \
  X(r, "cnot.b32 %0, %1;", "r"(r1)) \
  X(r, "brev.b32 %0, %1;", "r"(r1)) \
  X(l, "brev.b64 %0, %1;", "l"(l1)) \
  X(r, "prmt.b32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "dp4a.u32.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "dp4a.u32.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "dp4a.s32.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "dp2a.lo.s32.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "dp2a.hi.u32.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "shf.l.wrap.b32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "shf.l.clamp.b32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "shf.r.wrap.b32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "shf.r.clamp.b32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "bmsk.wrap.b32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "bmsk.clamp.b32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "szext.wrap.u32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "szext.wrap.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "szext.clamp.u32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "szext.clamp.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "prmt.b32.f4e %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "prmt.b32.b4e %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "prmt.b32.rc8 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "prmt.b32.ecl %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "prmt.b32.ecr %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "prmt.b32.rc16 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "mul.wide.s16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(l, "mul.wide.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(l, "mad.wide.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "l"(l3)) \
  X(r, "mad.wide.s16 %0, %1, %2, %3;", "h"(h1), "h"(h2), "r"(r3)) \
  X(r, "div.s32 %0, %1, %2;", "r"(r1), "r"(r2 % 99 + 1)) \
  X(l, "rem.u64 %0, %1, %2;", "l"(l1), "l"(l2 | 1)) \
  X(h, "shl.b16 %0, %1, %2;", "h"(h1), "r"(r2)) \
  X(r, "shl.b32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(l, "shl.b64 %0, %1, %2;", "l"(l1), "r"(r2)) \
  X(h, "shr.b16 %0, %1, %2;", "h"(h1), "r"(r2)) \
  X(h, "shr.s16 %0, %1, %2;", "h"(h1), "r"(r2)) \
  X(r, "shr.u32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "shr.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(l, "shr.u64 %0, %1, %2;", "l"(l1), "r"(r2)) \
  X(l, "shr.s64 %0, %1, %2;", "l"(l1), "r"(r2)) \
  X(r, "popc.b32 %0, %1;", "r"(r1)) \
  X(r, "popc.b64 %0, %1;", "l"(l1)) \
  X(r, "clz.b32 %0, %1;", "r"(r1)) \
  X(r, "clz.b64 %0, %1;", "l"(l1)) \
  X(r, "bfind.u32 %0, %1;", "r"(r1)) \
  X(r, "bfind.s32 %0, %1;", "r"(r1)) \
  X(r, "bfind.u64 %0, %1;", "l"(l1)) \
  X(r, "bfind.s64 %0, %1;", "l"(l1)) \
  X(r, "bfind.shiftamt.u32 %0, %1;", "r"(r1)) \
  X(r, "bfind.shiftamt.s64 %0, %1;", "l"(l1)) \
  X(r, "bfe.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2 % 256), "r"(r3 % 256)) \
  X(r, "bfe.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2 % 256), "r"(r3 % 256)) \
  X(l, "bfe.u64 %0, %1, %2, %3;", "l"(l1), "r"(r2 % 256), "r"(r3 % 256)) \
  X(l, "bfe.s64 %0, %1, %2, %3;", "l"(l1), "r"(r2 % 256), "r"(r3 % 256)) \
  X(r, "bfi.b32 %0, %1, %2, %3, %4;", "r"(r1), "r"(~r2), "r"(r2 % 256), "r"(r3 % 256)) \
  X(l, "bfi.b64 %0, %1, %2, %3, %4;", "l"(l1), "l"(~l2), "r"(r2 % 256), "r"(r3 % 256)) \
  X(r, "lop3.b32 %0, %1, %2, %3, (0xf0 & ~0xcc | 0xaa) & 255;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "fns.b32 %0, %1, %2, -2;", "r"(r1), "r"(r2 % 32)) \
  X(r, "vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vabsdiff4.u32.s32.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vadd4.s32.s32.s32.sat %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vsub4.u32.u32.u32.sat %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vavrg4.s32.s32.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vmin2.s32.s32.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vmax2.u32.u32.s32.add %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vsub2.s32.u32.u32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vadd.s32.s32.u32.add %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vshr.u32.u32.u32.clamp.add %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vshl.u32.u32.u32.clamp.add %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "vabsdiff.s32.s32.s32.sat %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "vsub.s32.s32.s32.sat %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "vadd.s32.s32.s32.sat %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(l, "cvt.s64.s32 %0, %1;", "r"(r1)) \
  X(l, "cvt.u64.s16 %0, %1;", "h"(h1)) \
  X(r, "cvt.u32.u8 %0, %1;", "r"(r1)) \
  X(r, "cvt.s8.s32 %0, %1;", "r"(r1)) \
  X(h, "cvt.u16.u64 %0, %1;", "l"(l1)) \
  X(r, "cvt.sat.u8.s32 %0, %1;", "r"(r1)) \
  X(r, "cvt.sat.s16.u32 %0, %1;", "r"(r1)) \
  X(r, "cvt.sat.u32.s64 %0, %1;", "l"(l1)) \
  X(l, "cvt.sat.s64.u64 %0, %1;", "l"(l1)) \
  X(r, "cvt.pack.sat.s16.s32 %0, %1, %2;", "r"(r1), "r"(r2)) \
  X(r, "cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "slct.u32.s32 %0, %1, %2, %3;", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "set.lt.u32.s64 %0, %1, %2;", "l"(l1), "l"(l2)) \
  X(f, "set.hs.f32.u16 %0, %1, %2;", "h"(h1), "h"(h2)) \
  X(l, "mov.b64 %0, {%1, %2, %3, %1};", "h"(h1), "h"(h2), "h"(h3)) \
  X(h, "mov.b32 {_, %0}, %1;", "r"(r1)) \
  X(r, "{ .reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, %1; mov.b32 %0, {b2, b0, b3, b3}; }", "r"(r1)) \
  X(r, "{ .reg .pred p, q, s; setp.gt.s32 s, %3, 9; setp.le.xor.s32 p|q, %1, %2, !s; selp.u32 %0, 1, 2, p; @q add.u32 %0, %0, 4; }", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "{ .reg .pred p, q; setp.ne.b32 p, %1, 0; setp.lo.u32 q, %2, 50; not.pred q, q; and.pred p, p, q; selp.s32 %0, -1, 010, p; }", "r"(r1), "r"(r2)) \
  X(r, "{ .reg .u32 t, c; add.cc.u32 t, %1, %2; addc.cc.u32 t, t, %3; addc.u32 c, 0, 0; mad.lo.u32 %0, t, 2, c; }", "r"(r1), "r"(r2), "r"(r3)) \
  X(l, "{ .reg .u64 t, c; add.cc.u64 t, %1, %2; addc.cc.u64 t, t, %3; addc.u64 c, 0, 0; mad.lo.u64 %0, t, 2, c; }", "l"(l1), "l"(l2), "l"(l3)) \
  X(r, "{ .reg .u32 t, c; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.cc.u32 t, %1, %2, t; addc.u32 c, 0, 0; mad.lo.u32 %0, t, 2, c; }", "r"(r1), "r"(r2), "r"(r3)) \
  X(l, "{ .reg .s64 t, c; mad.hi.cc.s64 t, %1, %2, %3; madc.lo.cc.s64 t, %1, %2, t; addc.s64 c, 0, 0; mad.lo.s64 %0, t, 2, c; }", "l"(l1), "l"(l2), "l"(l3)) \
  X(r, "{ .reg .u32 t, c; sub.cc.u32 t, %1, %2; subc.cc.u32 t, t, %3; addc.u32 c, 0, 0; mad.lo.u32 %0, t, 2, c; }", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "{ .reg .u32 t; sub.cc.u32 t, %1, %2; subc.u32 %0, %3, t; }", "r"(r1), "r"(r2), "r"(r3)) \
  X(r, "{ .reg .u32 t; add.cc.u32 t, %1, %2; subc.u32 %0, %3, t; }", "r"(r1), "r"(r2), "r"(r3))

__global__ void evaluate(Results *out) {
  u32 i = blockIdx.x * THREADS + threadIdx.x, row = 0, r, r1 = edgy(i), r2 = edgy(i + N), r3 = edgy(i + 2 * N);
  u64 l, l1 = (u64)r1 << 32 | r3, l2 = (u64)r2 << 32 | r1, l3 = (long long)(int)r3;
  u16 h, h1 = r1, h2 = r2, h3 = r3;
  float f;
  ROWS(RUN)
}

int main() {
  const char *names[] = {ROWS(NAME)};
  return report(evaluate, names);
}
