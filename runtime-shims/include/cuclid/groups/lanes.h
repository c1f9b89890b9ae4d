// What the groups within a warp have in common.
#ifndef CUCLID_GROUPS_LANES_H
#define CUCLID_GROUPS_LANES_H

#include "blocks.h"

#include <type_traits>

namespace cooperative_groups {
namespace details {

template <class Type> using plain = typename std::decay<Type>::type;

__device__ inline unsigned lane() { return thread_block::thread_rank() % 32; }

/// The lanes of the caller's tile, if its warp is cut into tiles of `size`.
__device__ inline unsigned tile_lanes(unsigned size) {
  return ~0u >> (32 - size) << (lane() & ~(size - 1));
}

__device__ inline unsigned rank_among(unsigned lanes) {
  return __popc(lanes & ((1u << lane()) - 1));
}

#define __CUCLID_MOVER(Name, Shuffle)                                          \
  struct Name {                                                                \
    template <class Number>                                                    \
    __device__ static Number move(unsigned lanes, Number value, unsigned how,  \
                                  int width) {                                 \
      return Shuffle(lanes, value, how, width);                                \
    }                                                                          \
  };

__CUCLID_MOVER(from_lane, __shfl_sync)
__CUCLID_MOVER(from_below, __shfl_up_sync)
__CUCLID_MOVER(from_above, __shfl_down_sync)
__CUCLID_MOVER(from_mirror, __shfl_xor_sync)
#undef __CUCLID_MOVER

template <class Mover, class Value>
__device__
    typename std::enable_if<std::is_arithmetic<Value>::value, Value>::type
    shuffle(unsigned lanes, Value value, unsigned how, int width) {
  return Mover::move(lanes, value, how, width);
}

/// Any other value goes a word at a time.
template <class Mover, class Value>
__device__
    typename std::enable_if<!std::is_arithmetic<Value>::value, Value>::type
    shuffle(unsigned lanes, Value value, unsigned how, int width) {
  unsigned words[(sizeof(Value) + 3) / 4] = {};
  memcpy(words, (const void *)&value, sizeof(Value));
  for (unsigned i = 0; i < (sizeof(Value) + 3) / 4; i++)
    words[i] = Mover::move(lanes, words[i], how, width);
  memcpy((void *)&value, words, sizeof(Value));
  return value;
}

} // namespace details
} // namespace cooperative_groups

#endif
