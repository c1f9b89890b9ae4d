// Barriers, votes and shuffles, over the verifier's few ways to meet.
#ifndef CUCLID_REFERENCE_WARP_H
#define CUCLID_REFERENCE_WARP_H

#include "../../device_launch_parameters.h"
#include "hooks.h"

namespace __cuclid_reference {

__CUCLID_MEANS void cuclid_syncthreads() { cuclid_ref_barrier(false); }
__CUCLID_MEANS int cuclid_syncthreads_count(int yes) {
  return cuclid_ref_barrier(yes);
}
__CUCLID_MEANS int cuclid_syncthreads_and(int yes) {
  return cuclid_ref_barrier(!yes) == 0;
}
__CUCLID_MEANS int cuclid_syncthreads_or(int yes) {
  return cuclid_ref_barrier(yes) != 0;
}
__CUCLID_MEANS void cuclid_grid_sync(unsigned blocks) {
  cuclid_ref_grid_sync(blocks);
}
__CUCLID_MEANS bool cuclid_is_cooperative() {
  return cuclid_ref_is_cooperative();
}
__CUCLID_MEANS void cuclid_syncwarp(unsigned mask) {
  cuclid_ref_meet(Sync, mask, 0, 0);
}

__CUCLID_MEANS unsigned cuclid_ballot_sync(unsigned mask, int yes) {
  return cuclid_ref_meet(Ballot, mask, yes, 0);
}
__CUCLID_MEANS int cuclid_any_sync(unsigned mask, int yes) {
  return cuclid_ballot_sync(mask, yes) != 0;
}
__CUCLID_MEANS int cuclid_all_sync(unsigned mask, int yes) {
  return cuclid_ballot_sync(mask, !yes) == 0;
}
__CUCLID_MEANS int cuclid_uni_sync(unsigned mask, int yes) {
  return cuclid_all_sync(mask, yes) | cuclid_all_sync(mask, !yes);
}

__CUCLID_MEANS unsigned cuclid_activemask() { return cuclid_ref_converge(); }
__CUCLID_MEANS unsigned cuclid_ballot(int yes) {
  return cuclid_ballot_sync(cuclid_activemask(), yes);
}
__CUCLID_MEANS int cuclid_any(int yes) { return cuclid_ballot(yes) != 0; }
__CUCLID_MEANS int cuclid_all(int yes) { return cuclid_ballot(!yes) == 0; }

__CUCLID_MEANS int own_lane() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) %
         32;
}

// The bounds that PTX's shfl computes from the width.
__CUCLID_MEANS int first_lane(int width) { return own_lane() & (32 - width); }
__CUCLID_MEANS int last_lane(int width) {
  return first_lane(width) | (31 & ~(32 - width));
}

template <class T>
__CUCLID_MEANS T read_lane(unsigned mask, T value, int source, bool is_valid) {
  return __builtin_bit_cast(
      T, cuclid_ref_meet(Shuffle, mask, __builtin_bit_cast(unsigned, value),
                         is_valid ? source : own_lane()));
}

#define __CUCLID_EXCHANGES(T)                                                  \
  __CUCLID_MEANS T cuclid_shfl_sync(unsigned mask, T value, int lane,          \
                                    int width) {                               \
    int source = first_lane(width) | (lane & 31 & ~(32 - width));              \
    return read_lane(mask, value, source, true);                               \
  }                                                                            \
  __CUCLID_MEANS T cuclid_shfl_up_sync(unsigned mask, T value, unsigned delta, \
                                       int width) {                            \
    int source = own_lane() - delta % 32;                                      \
    return read_lane(mask, value, source, source >= first_lane(width));        \
  }                                                                            \
  __CUCLID_MEANS T cuclid_shfl_down_sync(unsigned mask, T value,               \
                                         unsigned delta, int width) {          \
    int source = own_lane() + delta % 32;                                      \
    return read_lane(mask, value, source, source <= last_lane(width));         \
  }                                                                            \
  __CUCLID_MEANS T cuclid_shfl_xor_sync(unsigned mask, T value, int bits,      \
                                        int width) {                           \
    int source = own_lane() ^ (bits & 31);                                     \
    return read_lane(mask, value, source, source <= last_lane(width));         \
  }                                                                            \
  __CUCLID_MEANS unsigned cuclid_match_any_sync(unsigned mask, T value) {      \
    return cuclid_ref_meet(Match, mask, __builtin_bit_cast(unsigned, value),   \
                           0);                                                 \
  }                                                                            \
  __CUCLID_MEANS unsigned cuclid_match_all_sync(unsigned mask, T value) {      \
    unsigned alike = cuclid_match_any_sync(mask, value);                       \
    return alike == cuclid_ballot_sync(mask, 1) ? alike : 0;                   \
  }
__CUCLID_EXCHANGES(int)
__CUCLID_EXCHANGES(unsigned)
__CUCLID_EXCHANGES(float)
#undef __CUCLID_EXCHANGES

#define __CUCLID_FOLD(Name, T, Step)                                           \
  __CUCLID_MEANS T cuclid_reduce_##Name##_sync(unsigned mask, T value) {       \
    unsigned lanes = cuclid_ballot_sync(mask, 1);                              \
    T a = read_lane(mask, value, __builtin_ctz(lanes), true);                  \
    while (lanes &= lanes - 1) {                                               \
      T b = read_lane(mask, value, __builtin_ctz(lanes), true);                \
      a = Step;                                                                \
    }                                                                          \
    return a;                                                                  \
  }
__CUCLID_FOLD(add, int, a + b)
__CUCLID_FOLD(add, unsigned, a + b)
__CUCLID_FOLD(min, int, b < a ? b : a)
__CUCLID_FOLD(max, int, b > a ? b : a)
__CUCLID_FOLD(umin, unsigned, b < a ? b : a)
__CUCLID_FOLD(umax, unsigned, b > a ? b : a)
__CUCLID_FOLD(and, unsigned, (a & b))
__CUCLID_FOLD(or, unsigned, a | b)
__CUCLID_FOLD(xor, unsigned, a ^ b)
#undef __CUCLID_FOLD

} // namespace __cuclid_reference

#endif
