// Tiles: runs of consecutive threads, whose length is a power of two.
#ifndef CUCLID_GROUPS_TILES_H
#define CUCLID_GROUPS_TILES_H

#include "coalesced.h"

namespace cooperative_groups {
namespace details {

template <unsigned Size, bool InOneWarp = (Size <= 32)> class tile;

template <unsigned Size> class tile<Size, true> {
public:
  __device__ static unsigned lanes() {
    return Size == 32 ? ~0u : ~0u >> (32 - Size) << (lane() & ~(Size - 1));
  }
  __device__ operator coalesced_group() const {
    return coalesced_group(lanes());
  }
  __device__ static void prepare() {}
  __device__ static void sync() { __syncwarp(lanes()); }

  template <class Value> __device__ static Value shfl(Value value, int rank) {
    return shuffle<from_lane>(lanes(), value, rank, Size);
  }
  template <class Value>
  __device__ static Value shfl_up(Value value, unsigned delta) {
    return shuffle<from_below>(lanes(), value, delta, Size);
  }
  template <class Value>
  __device__ static Value shfl_down(Value value, unsigned delta) {
    return shuffle<from_above>(lanes(), value, delta, Size);
  }
  template <class Value>
  __device__ static Value shfl_xor(Value value, unsigned bits) {
    return shuffle<from_mirror>(lanes(), value, bits, Size);
  }

  __device__ static int any(int yes) { return __any_sync(lanes(), yes); }
  __device__ static int all(int yes) { return __all_sync(lanes(), yes); }
  __device__ static unsigned ballot(int yes) {
    return ranks_of(__ballot_sync(lanes(), yes));
  }
  template <class Value> __device__ static unsigned match_any(Value value) {
    return ranks_of(__match_any_sync(lanes(), value));
  }
  template <class Value>
  __device__ static unsigned match_all(Value value, int &same) {
    return ranks_of(__match_all_sync(lanes(), value, &same));
  }

private:
  __device__ static unsigned ranks_of(unsigned bits) {
    return (bits & lanes()) >> (lane() & ~(Size - 1));
  }
};

/// How many warps have arrived at the barrier of each tile of several warps:
/// the one of 1024 threads first, then the two of 512, and so on.
__device__ inline unsigned *arrivals() {
  static __shared__ unsigned counts[32];
  return counts;
}

/// The hardware has no barrier for these, so warps wait on a counter.
template <unsigned Size> class tile<Size, false> {
public:
  /// For the whole block to call before it uses any such tile.
  __device__ static void prepare() {
    __syncthreads();
    if (thread_block::thread_rank() < 32)
      arrivals()[thread_block::thread_rank()] = 0;
    __syncthreads();
  }

  __device__ static void sync() {
    __threadfence_block();
    __syncwarp();
    if (lane() == 0) {
      unsigned *count =
          arrivals() + (1024 + thread_block::thread_rank()) / Size;
      unsigned goal = (atomicAdd(count, 1) | (Size / 32 - 1)) + 1;
      while ((int)(atomicOr(count, 0) - goal) < 0) {
      }
    }
    __threadfence_block();
    __syncwarp();
  }

  /// Gathers the value of one lane of each warp, and returns those of this
  /// tile. They are valid until the tile next syncs, which it must.
  template <class Value>
  __device__ static const Value *collect(Value value, unsigned from_lane) {
    static __shared__ Value by_warp[32];
    unsigned warp = thread_block::thread_rank() / 32;
    if (lane() == from_lane)
      by_warp[warp] = value;
    sync();
    return by_warp + (warp & ~(Size / 32 - 1));
  }

  template <class Value> __device__ static Value shfl(Value value, int rank) {
    value = collect(value, rank % 32)[rank % Size / 32];
    sync();
    return value;
  }

  __device__ static int any(int yes) {
    const int *votes = collect(__any_sync(~0u, yes), 0);
    for (unsigned warp = 0; warp < Size / 32; warp++)
      yes = yes || votes[warp];
    sync();
    return yes;
  }
  __device__ static int all(int yes) { return !any(!yes); }
};

} // namespace details

template <unsigned Size, class Parent = void>
class thread_block_tile : public details::tile<Size> {
  static_assert(Size && Size <= 1024 && !(Size & (Size - 1)),
                "a tile's size is a power of two, up to 1024");

public:
  __device__ thread_block_tile(unsigned meta_rank, unsigned meta_size)
      : meta_rank(meta_rank), meta_size(meta_size) {}
  template <class Other>
  __device__ thread_block_tile(const thread_block_tile<Size, Other> &same)
      : meta_rank(same.meta_group_rank()), meta_size(same.meta_group_size()) {}

  __device__ static constexpr unsigned num_threads() { return Size; }
  __device__ static constexpr unsigned size() { return Size; }
  __device__ static unsigned thread_rank() {
    return thread_block::thread_rank() % Size;
  }
  __device__ unsigned meta_group_rank() const { return meta_rank; }
  __device__ unsigned meta_group_size() const { return meta_size; }

private:
  unsigned meta_rank, meta_size;
};

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent>
tiled_partition(const Parent &parent) {
  if (Size > 32 && std::is_same<Parent, thread_block>::value)
    details::tile<Size>::prepare();
  return {parent.thread_rank() / Size, (parent.size() + Size - 1) / Size};
}

__device__ inline thread_block_tile<1> this_thread() {
  return {thread_block::thread_rank(), thread_block::size()};
}

} // namespace cooperative_groups

#endif
