// PTX's addresses, its loads and stores that other threads see, and mbarriers.
#ifndef CUCLID_PTX_MEMORY_H
#define CUCLID_PTX_MEMORY_H

#include "types.h"

namespace __cuclid_ptx {

// clang-format off
/// The pointer as NVIDIA's instructions take it.
__device__ u64 generic_address(const void *) __CUCLID_BUILTIN("cuclid_generic_{}");
__device__ u128 load_whole(const u128 *) __CUCLID_BUILTIN("cuclid_whole_load_{}:atomic");
__device__ void store_whole(u128 *, u128) __CUCLID_BUILTIN("cuclid_whole_store_{}:atomic");
// clang-format on

__device__ inline address shared_address(u32 offset) {
  return __cvta_shared_to_generic(offset);
}

// Blocks pass each other a flag and a value in one access, which must not tear.
template <class T> __device__ T load_fresh(address from) {
  return *(const volatile T *)from;
}
template <> __device__ inline u128 load_fresh(address from) {
  return load_whole((const u128 *)from);
}

template <class T> __device__ void store_at_once(address to, T value) {
  *(volatile T *)to = value;
}
__device__ inline void store_at_once(address to, u128 value) {
  store_whole((u128 *)to, value);
}

template <class T> __device__ T then_fence(T value) {
  __threadfence();
  return value;
}

/// Copies at most `available` bytes, and fills the rest with zeros.
__device__ inline void copy_padded(address to, address from, u32 size,
                                   u32 available) {
  for (u32 i = 0; i < size; i++)
    ((u8 *)to)[i] = i < available ? ((const u8 *)from)[i] : 0;
}

// An mbarrier is the count of arrivals in a phase, in its upper word; and in
// its lower, twice those still to come, plus the phase's parity.
__device__ inline void start_barrier(address barrier, u32 count) {
  *(u64 *)barrier = (u64)count << 32 | 2 * count;
}

/// Of the `count` that arrive, `leaving` will not come again.
__device__ inline u64 arrive(address barrier, u32 count, u32 leaving) {
  u32 *pending = (u32 *)barrier, *expected = pending + 1;
  __threadfence_block();
  if (leaving)
    atomicSub(expected, leaving);
  u32 before = atomicSub(pending, 2 * count);
  if (before / 2 == count)
    atomicExch(pending, 2 * atomicAdd(expected, 0) + 1 - before % 2);
  return before;
}

__device__ inline bool phase_is_over(address barrier, u64 parity) {
  return then_fence((atomicOr((u32 *)barrier, 0) ^ parity) % 2);
}

} // namespace __cuclid_ptx

#endif
