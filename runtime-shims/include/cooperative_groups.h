// Cooperative groups. They are ordinary CUDA over barriers and warp operations,
// and are translated with the program that uses them.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#if defined(__cplusplus) && defined(__CUDACC__)

#include "cuclid/groups/blocks.h"
#include "cuclid/groups/coalesced.h"
#include "cuclid/groups/tiles.h"

namespace cooperative_groups {

/// Any block, or part of a warp, chosen at run time.
class thread_group {
public:
  __device__ thread_group(const thread_block &) : lanes(0) {}
  __device__ thread_group(const coalesced_group &group) : lanes(group.lanes) {}
  template <unsigned Size, class Parent>
  __device__ thread_group(const thread_block_tile<Size, Parent> &)
      : lanes(details::tile_lanes(Size)) {
    static_assert(Size <= 32, "a thread_group is a block or part of a warp");
  }

  __device__ unsigned long long num_threads() const {
    return lanes ? __popc(lanes) : thread_block::num_threads();
  }
  __device__ unsigned long long size() const { return num_threads(); }
  __device__ unsigned long long thread_rank() const {
    return lanes ? details::rank_among(lanes) : thread_block::thread_rank();
  }
  __device__ void sync() const {
    if (lanes)
      __syncwarp(lanes);
    else
      __syncthreads();
  }

  unsigned lanes; ///< None, for a block.
};

__device__ inline thread_group tiled_partition(const thread_block &,
                                               unsigned size) {
  return coalesced_group(details::tile_lanes(size));
}

__device__ inline thread_group tiled_partition(const thread_group &parent,
                                               unsigned size) {
  return tiled_partition(coalesced_group(parent.lanes ? parent.lanes : ~0u),
                         size);
}

template <class Group> __device__ void sync(const Group &group) {
  group.sync();
}
template <class Group> __device__ void synchronize(const Group &group) {
  group.sync();
}
template <class Group>
__device__ auto thread_rank(const Group &group)
    -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
__device__ auto group_size(const Group &group) -> decltype(group.size()) {
  return group.size();
}

template <class Group, class Function, class... Args>
__device__ void invoke_one(const Group &group, Function &&function,
                           Args &&...args) {
  if (group.thread_rank() == 0)
    function(static_cast<Args &&>(args)...);
}

template <class Group, class Function, class... Args>
__device__ auto invoke_one_broadcast(const Group &group, Function &&function,
                                     Args &&...args)
    -> details::plain<decltype(function(static_cast<Args &&>(args)...))> {
  details::plain<decltype(function(static_cast<Args &&>(args)...))> result{};
  if (group.thread_rank() == 0)
    result = function(static_cast<Args &&>(args)...);
  return group.shfl(result, 0);
}

} // namespace cooperative_groups

#endif
#endif
