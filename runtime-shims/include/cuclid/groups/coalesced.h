// Groups of any lanes of one warp.
#ifndef CUCLID_GROUPS_COALESCED_H
#define CUCLID_GROUPS_COALESCED_H

#include "lanes.h"

namespace cooperative_groups {

class coalesced_group {
public:
  __device__ explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0,
                                      unsigned meta_size = 1)
      : lanes(lanes), meta_rank(meta_rank), meta_size(meta_size) {}

  __device__ unsigned num_threads() const { return __popc(lanes); }
  __device__ unsigned size() const { return __popc(lanes); }
  __device__ unsigned thread_rank() const { return details::rank_among(lanes); }
  __device__ unsigned meta_group_rank() const { return meta_rank; }
  __device__ unsigned meta_group_size() const { return meta_size; }
  __device__ void sync() const { __syncwarp(lanes); }

  template <class Value> __device__ Value shfl(Value value, int rank) const {
    return details::shuffle<details::from_lane>(lanes, value, lane_of(rank),
                                                32);
  }
  template <class Value>
  __device__ Value shfl_up(Value value, unsigned delta) const {
    unsigned rank = thread_rank();
    return shfl(value, delta <= rank ? rank - delta : rank);
  }
  template <class Value>
  __device__ Value shfl_down(Value value, unsigned delta) const {
    unsigned rank = thread_rank();
    return shfl(value, delta < size() - rank ? rank + delta : rank);
  }

  __device__ int any(int yes) const { return __any_sync(lanes, yes); }
  __device__ int all(int yes) const { return __all_sync(lanes, yes); }
  __device__ unsigned ballot(int yes) const {
    return ranks_of(__ballot_sync(lanes, yes));
  }
  template <class Value> __device__ unsigned match_any(Value value) const {
    return ranks_of(__match_any_sync(lanes, value));
  }
  template <class Value>
  __device__ unsigned match_all(Value value, int &same) const {
    return ranks_of(__match_all_sync(lanes, value, &same));
  }

  /// The members from `rank` on.
  __device__ unsigned lanes_from(unsigned rank) const {
    unsigned rest = lanes;
    for (unsigned i = 0; i < rank && rest; i++)
      rest &= rest - 1;
    return rest;
  }

  unsigned lanes, meta_rank, meta_size;

private:
  __device__ unsigned lane_of(unsigned rank) const {
    return lanes == ~0u ? rank : __ffs(lanes_from(rank)) - 1;
  }

  /// From a bit for each lane to a bit for each member.
  __device__ unsigned ranks_of(unsigned bits) const {
    unsigned ranks = 0, rank = 0;
    for (unsigned rest = lanes; rest; rest &= rest - 1, rank++)
      if (bits & rest & -rest)
        ranks |= 1u << rank;
    return ranks;
  }
};

__device__ inline coalesced_group coalesced_threads() {
  return coalesced_group(__activemask());
}

__device__ inline coalesced_group tiled_partition(const coalesced_group &parent,
                                                  unsigned size) {
  unsigned tile = parent.thread_rank() / size;
  return coalesced_group(parent.lanes_from(tile * size) &
                             ~parent.lanes_from((tile + 1) * size),
                         tile, (parent.size() + size - 1) / size);
}

/// The parts are numbered in the order of their first lanes.
template <class Label>
__device__ coalesced_group labeled_partition(const coalesced_group &parent,
                                             Label label) {
  typedef typename std::conditional<sizeof(Label) <= 4, unsigned,
                                    unsigned long long>::type Bits;
  unsigned lanes = __match_any_sync(parent.lanes, (Bits)label);
  unsigned first = lanes & -lanes;
  unsigned firsts = __ballot_sync(parent.lanes, first >> details::lane() & 1);
  return coalesced_group(lanes, __popc(firsts & (first - 1)), __popc(firsts));
}

__device__ inline coalesced_group
binary_partition(const coalesced_group &parent, bool which) {
  unsigned chosen = __ballot_sync(parent.lanes, which);
  bool splits = chosen != 0 && chosen != parent.lanes;
  return coalesced_group(which ? chosen : parent.lanes & ~chosen,
                         splits && which, 1 + splits);
}

} // namespace cooperative_groups

#endif
