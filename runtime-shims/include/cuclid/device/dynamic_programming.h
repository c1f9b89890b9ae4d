// The intrinsics for dynamic programming, which the host has too. They are
// templates so that only a file that calls one pays for it.
#ifndef CUCLID_DEVICE_DYNAMIC_PROGRAMMING_H
#define CUCLID_DEVICE_DYNAMIC_PROGRAMMING_H

#include "../../host_defines.h"

namespace __cuclid {

/// The low bits of `value`, as lane `index` of a word.
template <class Lane>
__host__ __device__ unsigned to_lane(int value, int index) {
  return (value & ~0u >> (32 - 8 * sizeof(Lane))) << 8 * sizeof(Lane) * index;
}

template <class Lane> __host__ __device__ Lane lane_of(unsigned x, int index) {
  return Lane(x >> 8 * sizeof(Lane) * index);
}

template <class Lane> __host__ __device__ Lane larger(Lane a, Lane b) {
  return a > b ? a : b;
}
template <class Lane> __host__ __device__ Lane smaller(Lane a, Lane b) {
  return a < b ? a : b;
}

} // namespace __cuclid

// The words are x, y and z. `Value` has their lanes as a, b and c.
#define __CUCLID_EACH_LANE(Name, LaneType, Parameters, Z, Value)               \
  template <class Lane = LaneType>                                             \
  __host__ __device__ unsigned Name Parameters {                               \
    using namespace __cuclid;                                                  \
    unsigned result = 0;                                                       \
    for (int i = 0; i < int(4 / sizeof(Lane)); i++) {                          \
      Lane a = lane_of<Lane>(x, i), b = lane_of<Lane>(y, i) Z;                 \
      result += to_lane<Lane>(Value, i);                                       \
    }                                                                          \
    return result;                                                             \
  }
#define __CUCLID_LANE_C , c = lane_of<Lane>(z, i)
#define __CUCLID_LANES_2(Name, LaneType, Value)                                \
  __CUCLID_EACH_LANE(Name, LaneType, (unsigned x, unsigned y), , Value)
#define __CUCLID_LANES_3(Name, LaneType, Value)                                \
  __CUCLID_EACH_LANE(Name, LaneType, (unsigned x, unsigned y, unsigned z),     \
                     __CUCLID_LANE_C, Value)

#define __CUCLID_WORD_2(Name, LaneType, Value)                                 \
  template <class Lane = LaneType>                                             \
  __host__ __device__ LaneType Name(LaneType a, LaneType b) {                  \
    using namespace __cuclid;                                                  \
    return Value;                                                              \
  }
#define __CUCLID_WORD_3(Name, LaneType, Value)                                 \
  template <class Lane = LaneType>                                             \
  __host__ __device__ LaneType Name(LaneType a, LaneType b, LaneType c) {      \
    using namespace __cuclid;                                                  \
    return Value;                                                              \
  }
#define __CUCLID_RECTIFIED(Count, Name, Value)                                 \
  __CUCLID_WORD_##Count(Name##_s32_relu, int, larger<Lane>(Value, 0))          \
      __CUCLID_LANES_##Count(Name##_s16x2_relu, short, larger<Lane>(Value, 0))
#define __CUCLID_THREE_WAY(Name, Value)                                        \
  __CUCLID_WORD_3(Name##_s32, int, Value)                                      \
  __CUCLID_WORD_3(Name##_u32, unsigned, Value)                                 \
  __CUCLID_LANES_3(Name##_s16x2, short, Value)                                 \
  __CUCLID_LANES_3(Name##_u16x2, unsigned short, Value)                        \
  __CUCLID_RECTIFIED(3, Name, Value)

// These also say whether the first operand won.
#define __CUCLID_WINNER(Name, Sign, Word, Halfword, Operator)                  \
  template <class = void>                                                      \
  __host__ __device__ Word __vib##Name##_##Sign##32(Word a, Word b,            \
                                                    bool *first) {             \
    return (*first = a Operator b) ? a : b;                                    \
  }                                                                            \
  template <class = void>                                                      \
  __host__ __device__ unsigned __vib##Name##_##Sign##16x2(                     \
      unsigned x, unsigned y, bool *high, bool *low) {                         \
    *high = (Halfword)(x >> 16) Operator(Halfword)(y >> 16);                   \
    *low = (Halfword)x Operator(Halfword) y;                                   \
    return ((*high ? x : y) & 0xffff0000) | ((*low ? x : y) & 0xffff);         \
  }

#define __CUCLID_DYNAMIC(Name, Choose, Operator)                               \
  __CUCLID_RECTIFIED(2, __vi##Name, Choose<Lane>(a, b))                        \
  __CUCLID_THREE_WAY(__vi##Name##3, Choose<Lane>(Choose<Lane>(a, b), c))       \
  __CUCLID_THREE_WAY(__viadd##Name, Choose<Lane>(Lane((unsigned)a + b), c))    \
  __CUCLID_WINNER(Name, s, int, short, Operator)                               \
  __CUCLID_WINNER(Name, u, unsigned, unsigned short, Operator)

__CUCLID_DYNAMIC(max, larger, >=)
__CUCLID_DYNAMIC(min, smaller, <=)

#undef __CUCLID_DYNAMIC
#undef __CUCLID_EACH_LANE
#undef __CUCLID_LANES_2
#undef __CUCLID_LANES_3
#undef __CUCLID_LANE_C
#undef __CUCLID_RECTIFIED
#undef __CUCLID_THREE_WAY
#undef __CUCLID_WINNER
#undef __CUCLID_WORD_2
#undef __CUCLID_WORD_3

#endif
