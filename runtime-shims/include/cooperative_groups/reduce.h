// Reductions over a tile or a coalesced group. Every member gets the result.
#ifndef _COOPERATIVE_GROUPS_REDUCE_H
#define _COOPERATIVE_GROUPS_REDUCE_H

#if defined(__cplusplus) && defined(__CUDACC__)

#include "scan.h"

namespace cooperative_groups {
namespace details {

template <unsigned Size, class Value, class Operator>
__device__ Value reduce(const tile<Size, true> &, Value value,
                        Operator &combine) {
  for (unsigned bits = Size / 2; bits > 0; bits /= 2)
    value = combine(value, tile<Size>::shfl_xor(value, bits));
  return value;
}

template <unsigned Size, class Value, class Operator>
__device__ Value reduce(const tile<Size, false> &, Value value,
                        Operator &combine) {
  const Value *totals =
      tile<Size>::collect(reduce(tile<32>(), value, combine), 0);
  value = totals[lane() % (Size / 32)];
  tile<Size>::sync();
  return reduce(tile<Size / 32>(), value, combine);
}

template <class Value, class Operator>
__device__ Value reduce(const coalesced_group &group, Value value,
                        Operator &combine) {
  return group.shfl(scan_lanes(group, value, combine), group.size() - 1);
}

} // namespace details

template <class Group, class Value, class Operator>
__device__ auto reduce(const Group &group, Value value, Operator combine)
    -> details::plain<decltype(combine(value, value))> {
  return details::reduce(group, value, combine);
}

// In these, one member hands on the result. It has, by the group's next sync.
template <class Group, class Atomic, class Value, class Operator>
__device__ void reduce_update_async(const Group &group, Atomic &&atomic,
                                    Value value, Operator combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0)
    details::update(atomic, value, combine);
}

template <class Group, class Atomic, class Value, class Operator>
__device__ auto reduce_store_async(const Group &group, Atomic &&atomic,
                                   Value value, Operator combine)
    -> decltype(atomic.store(value)) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0)
    atomic.store(value);
}

template <class Group, class Target, class Value, class Operator>
__device__ void reduce_store_async(const Group &group, Target *to, Value value,
                                   Operator combine) {
  value = reduce(group, value, combine);
  if (group.thread_rank() == 0)
    *to = value;
}

} // namespace cooperative_groups

#endif
#endif
