// PTX's special registers, shuffles with any bounds, votes and barriers.
// FLAGS: -arch=sm_80
#include "rows.h"

#define ROWS(X) \
  X(r, "mov.u32 %0, %%laneid;", "r"(v)) \
  X(r, "mov.u32 %0, %%lanemask_eq;", "r"(v)) \
  X(r, "mov.u32 %0, %%lanemask_lt;", "r"(v)) \
  X(r, "mov.u32 %0, %%lanemask_le;", "r"(v)) \
  X(r, "mov.u32 %0, %%lanemask_gt;", "r"(v)) \
  X(r, "mov.u32 %0, %%lanemask_ge;", "r"(v)) \
  X(r, "mov.u32 %0, %%tid.x;", "r"(v)) \
  X(r, "mov.u32 %0, %%ntid.x;", "r"(v)) \
  X(r, "mov.u32 %0, %%ctaid.x;", "r"(v)) \
  X(r, "mov.u32 %0, %%nctaid.x;", "r"(v)) \
  X(r, "mov.u32 %0, %%tid.y;", "r"(v)) \
  X(r, "add.u32 %0, WARP_SZ, %1;", "r"(v)) \
  X(r, "{ .reg .pred p; shfl.sync.up.b32 %0|p, %1, %2, %3, -1; @!p not.b32 %0, %0; }", "r"(v), "r"(lane), "r"(bounds)) \
  X(r, "{ .reg .pred p; shfl.sync.down.b32 %0|p, %1, %2, %3, -1; @!p not.b32 %0, %0; }", "r"(v), "r"(lane), "r"(bounds)) \
  X(r, "{ .reg .pred p; shfl.sync.bfly.b32 %0|p, %1, %2, %3, -1; @!p not.b32 %0, %0; }", "r"(v), "r"(lane), "r"(bounds)) \
  X(r, "{ .reg .pred p; shfl.sync.idx.b32 %0|p, %1, %2, %3, -1; @!p not.b32 %0, %0; }", "r"(v), "r"(lane), "r"(bounds)) \
  X(r, "{ .reg .pred p; setp.lt.u32 p, %1, %2; vote.sync.all.pred p, p, -1; selp.u32 %0, 1, 0, p; }", "r"(v), "r"(limit)) \
  X(r, "{ .reg .pred p; setp.lt.u32 p, %1, %2; vote.sync.any.pred p, !p, -1; selp.u32 %0, 1, 0, p; }", "r"(v), "r"(limit)) \
  X(r, "{ .reg .pred p; setp.lt.u32 p, %1, %2; vote.sync.uni.pred p, p, -1; selp.u32 %0, 1, 0, p; }", "r"(v), "r"(limit)) \
  X(r, "{ .reg .pred p; setp.lt.u32 p, %1, 99; vote.sync.ballot.b32 %0, p, -1; }", "r"(v)) \
  X(r, "activemask.b32 %0;", "r"(v)) \
  X(r, "match.any.sync.b32 %0, %1, -1;", "r"(v % 5)) \
  X(r, "match.any.sync.b64 %0, %1, -1;", "l"((u64)(v % 3) << 40 | lane % 2)) \
  X(r, "{ .reg .pred p; match.all.sync.b32 %0|p, %1, -1; @!p mov.u32 %0, 5; }", "r"(v < limit ? 1 : 0)) \
  X(r, "redux.sync.add.s32 %0, %1, -1;", "r"(v)) \
  X(r, "redux.sync.min.s32 %0, %1, -1;", "r"(v)) \
  X(r, "redux.sync.max.u32 %0, %1, -1;", "r"(v)) \
  X(r, "redux.sync.xor.b32 %0, %1, -1;", "r"(v)) \
  X(r, "{ .reg .pred p; setp.lt.u32 p, %1, 99; bar.red.popc.u32 %0, 0, p; }", "r"(v)) \
  X(r, "{ .reg .pred p; setp.lt.u32 p, %1, %2; barrier.red.and.pred p, 0, p; selp.u32 %0, 1, 0, p; }", "r"(v), "r"(limit)) \
  X(r, "bar.warp.sync -1; bar.sync 0; mov.u32 %0, %1;", "r"(v))

__global__ void evaluate(Results *out) {
  u32 i = blockIdx.x * THREADS + threadIdx.x, row = 0, r, v = edgy(i), lane = mix(i) % 40;
  u32 bounds = (32 - (4 << i / 32 % 4)) << 8 | (i / 128 % 2 ? 31 : i / 256 * 3), limit = i / 64 % 3 ? i / 64 * 9 % 27 : ~0u;
  ROWS(RUN)
}

int main() {
  const char *names[] = {ROWS(NAME)};
  return report(evaluate, names);
}
