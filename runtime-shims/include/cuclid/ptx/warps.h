// PTX's lanes and shuffles.
#ifndef CUCLID_PTX_WARPS_H
#define CUCLID_PTX_WARPS_H

#include "types.h"

namespace __cuclid_ptx {

__device__ inline u32 thread_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline u32 lane() { return thread_rank() % 32; }

/// `bounds` has a mask of the bits that number a segment in its second byte,
/// and a lane of the segment in its first.
__device__ inline s32 in_own_segment(u32 bounds, u32 position) {
  u32 segment = bounds >> 8 & 31;
  return (lane() & segment) | (position & 31 & ~segment);
}

__device__ inline s32 unless_past(u32 bounds, s32 source) {
  return source <= in_own_segment(bounds, bounds) ? source : -1;
}

// The lane that each kind of shuffle reads, or -1 if it is out of range.
__device__ inline s32 source_up(u32 delta, u32 bounds) {
  s32 source = lane() - delta % 32;
  return source >= in_own_segment(bounds, bounds) ? source : -1;
}
__device__ inline s32 source_down(u32 delta, u32 bounds) {
  return unless_past(bounds, lane() + delta % 32);
}
__device__ inline s32 source_bfly(u32 bits, u32 bounds) {
  return unless_past(bounds, lane() ^ bits % 32);
}
__device__ inline s32 source_idx(u32 position, u32 bounds) {
  return unless_past(bounds, in_own_segment(bounds, position));
}

__device__ inline u32 shuffle(u32 mask, u32 value, s32 source) {
  return __shfl_sync(mask, value, source < 0 ? lane() : source);
}

} // namespace __cuclid_ptx

#endif
