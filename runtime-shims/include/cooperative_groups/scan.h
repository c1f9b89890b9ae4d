// Prefix sums, and their like, over a tile or a coalesced group.
#ifndef _COOPERATIVE_GROUPS_SCAN_H
#define _COOPERATIVE_GROUPS_SCAN_H

#if defined(__cplusplus) && defined(__CUDACC__)

#include "../cuclid/groups/operators.h"

namespace cooperative_groups {
namespace details {

template <class Group, class Value, class Operator>
__device__ Value scan_lanes(const Group &group, Value value,
                            Operator &combine) {
  for (unsigned delta = 1; delta < group.size(); delta *= 2) {
    Value below = group.shfl_up(value, delta);
    if (delta <= group.thread_rank())
      value = combine(value, below);
  }
  return value;
}

/// From each member's inclusive result to its exclusive one.
template <class Group, class Value>
__device__ Value shift_lanes(const Group &group, Value value) {
  Value below = group.shfl_up(value, 1);
  return group.thread_rank() ? below : Value{};
}

template <bool Exclusive, class Group, class Value, class Operator>
__device__ Value scan(const Group &group, Value value, Operator &combine,
                      const void *) {
  value = scan_lanes(group, value, combine);
  return Exclusive ? shift_lanes(group, value) : value;
}

template <bool Exclusive, class Group, class Value, class Operator,
          unsigned Size>
__device__ Value scan(const Group &group, Value value, Operator &combine,
                      const tile<Size, false> *) {
  thread_block_tile<32> warp(0, 1);
  value = scan_lanes(warp, value, combine);
  const Value *totals = group.collect(value, 31);
  if (Exclusive)
    value = shift_lanes(warp, value);
  if (unsigned earlier = group.thread_rank() / 32) {
    Value before = totals[0];
    for (unsigned i = 1; i < earlier; i++)
      before = combine(totals[i], before);
    value = Exclusive && lane() == 0 ? before : combine(value, before);
  }
  group.sync();
  return value;
}

/// Combines `value` into a cuda::atomic or atomic_ref. Returns what it held.
template <class Atomic, class Value, class Operator>
__device__ Value update(Atomic &atomic, Value value, Operator &combine) {
  Value old = atomic.load();
  while (!atomic.compare_exchange_weak(old, combine(old, value))) {
  }
  return old;
}

template <class Atomic, class Value>
__device__ Value update(Atomic &atomic, Value value, plus<Value> &) {
  return atomic.fetch_add(value);
}

template <bool Exclusive, class Group, class Atomic, class Value,
          class Operator>
__device__ Value scan_update(const Group &group, Atomic &atomic, Value value,
                             Operator &combine) {
  const unsigned last = group.size() - 1;
  Value own = scan<Exclusive>(group, value, combine, &group), old = Value();
  if (group.thread_rank() == last)
    old = update(atomic,
                 Exclusive && last ? combine(own, value)
                 : Exclusive       ? value
                                   : own,
                 combine);
  return combine(group.shfl(old, last), own);
}

} // namespace details

template <class Group, class Value, class Operator = plus<Value>>
__device__ Value inclusive_scan(const Group &group, Value value,
                                Operator combine = Operator()) {
  return details::scan<false>(group, value, combine, &group);
}

template <class Group, class Value, class Operator = plus<Value>>
__device__ Value exclusive_scan(const Group &group, Value value,
                                Operator combine = Operator()) {
  return details::scan<true>(group, value, combine, &group);
}

/// These start from what `atomic` holds, and add the group's total to it.
template <class Group, class Atomic, class Value, class Operator = plus<Value>>
__device__ Value inclusive_scan_update(const Group &group, Atomic &&atomic,
                                       Value value,
                                       Operator combine = Operator()) {
  return details::scan_update<false>(group, atomic, value, combine);
}

template <class Group, class Atomic, class Value, class Operator = plus<Value>>
__device__ Value exclusive_scan_update(const Group &group, Atomic &&atomic,
                                       Value value,
                                       Operator combine = Operator()) {
  return details::scan_update<true>(group, atomic, value, combine);
}

} // namespace cooperative_groups

#endif
#endif
