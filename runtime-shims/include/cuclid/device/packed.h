// The intrinsics on two halfwords or four bytes in a word, and their kin for
// dynamic programming. They are templates so that only a file that calls one
// pays for it.
#ifndef CUCLID_DEVICE_PACKED_H
#define CUCLID_DEVICE_PACKED_H

#include "../../host_defines.h"

namespace __cuclid {

template <class Lane> __host__ __device__ int saturate_lane(int x) {
  const int least = Lane(-1) < 0 ? -(1 << (8 * sizeof(Lane) - 1)) : 0;
  const int most = least + (1 << 8 * sizeof(Lane)) - 1;
  return x < least ? least : x > most ? most : x;
}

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
#define __CUCLID_EACH_LANE(Name, LaneType, Parameters, Y, Z, Term)             \
  template <class Lane = LaneType>                                             \
  __host__ __device__ unsigned Name Parameters {                               \
    using namespace __cuclid;                                                  \
    unsigned result = 0;                                                       \
    for (int i = 0; i < int(4 / sizeof(Lane)); i++) {                          \
      Lane a = lane_of<Lane>(x, i) Y Z;                                        \
      result += Term;                                                          \
    }                                                                          \
    return result;                                                             \
  }
#define __CUCLID_LANE_B , b = lane_of<Lane>(y, i)
#define __CUCLID_LANE_C , c = lane_of<Lane>(z, i)
#define __CUCLID_LANES_1(Name, LaneType, Value)                                \
  __CUCLID_EACH_LANE(Name, LaneType, (unsigned x), , , to_lane<Lane>(Value, i))
#define __CUCLID_LANE_SUM(Name, LaneType, Term)                                \
  __CUCLID_EACH_LANE(Name, LaneType, (unsigned x, unsigned y),                 \
                     __CUCLID_LANE_B, , Term)
#define __CUCLID_LANES_2(Name, LaneType, Value)                                \
  __CUCLID_LANE_SUM(Name, LaneType, to_lane<Lane>(Value, i))
#define __CUCLID_LANES_3(Name, LaneType, Value)                                \
  __CUCLID_EACH_LANE(Name, LaneType, (unsigned x, unsigned y, unsigned z),     \
                     __CUCLID_LANE_B, __CUCLID_LANE_C,                         \
                     to_lane<Lane>(Value, i))

// Only the device has these, so the host compiler needs no bodies.
#ifdef __CUDA__
#define __CUCLID_ONE_WORD __CUCLID_LANES_1
#define __CUCLID_TWO_WORDS __CUCLID_LANES_2
#define __CUCLID_SUMMED __CUCLID_LANE_SUM
#else
#define __CUCLID_ONE_WORD(Name, ...) unsigned Name(unsigned);
#define __CUCLID_TWO_WORDS(Name, ...) unsigned Name(unsigned, unsigned);
#define __CUCLID_SUMMED __CUCLID_TWO_WORDS
#endif

#define __CUCLID_SIGNED(Form, Name, Value)                                     \
  Form(__v##Name##2, short, Value) Form(__v##Name##4, signed char, Value)
#define __CUCLID_UNSIGNED(Form, Name, Value)                                   \
  Form(__v##Name##2, unsigned short, Value)                                    \
      Form(__v##Name##4, unsigned char, Value)
#define __CUCLID_EITHER(Form, Name, Value)                                     \
  __CUCLID_SIGNED(Form, Name##s, Value) __CUCLID_UNSIGNED(Form, Name##u, Value)
#define __CUCLID_TEST(Sign, Name, Test)                                        \
  Sign(__CUCLID_TWO_WORDS, set##Name, Test)                                    \
      Sign(__CUCLID_TWO_WORDS, cmp##Name, -(Test))

__CUCLID_SIGNED(__CUCLID_ONE_WORD, abs, a < 0 ? -a : a)
__CUCLID_SIGNED(__CUCLID_ONE_WORD, absss, saturate_lane<Lane>(a < 0 ? -a : a))
__CUCLID_SIGNED(__CUCLID_ONE_WORD, neg, -a)
__CUCLID_SIGNED(__CUCLID_ONE_WORD, negss, saturate_lane<Lane>(-a))
__CUCLID_UNSIGNED(__CUCLID_TWO_WORDS, add, a + b)
__CUCLID_UNSIGNED(__CUCLID_TWO_WORDS, sub, a - b)
__CUCLID_SIGNED(__CUCLID_TWO_WORDS, addss, saturate_lane<Lane>(a + b))
__CUCLID_SIGNED(__CUCLID_TWO_WORDS, subss, saturate_lane<Lane>(a - b))
__CUCLID_UNSIGNED(__CUCLID_TWO_WORDS, addus, saturate_lane<Lane>(a + b))
__CUCLID_UNSIGNED(__CUCLID_TWO_WORDS, subus, saturate_lane<Lane>(a - b))
__CUCLID_UNSIGNED(__CUCLID_TWO_WORDS, haddu, (a + b) >> 1)
__CUCLID_EITHER(__CUCLID_TWO_WORDS, avg, (a + b + (a + b >= 0)) >> 1)
__CUCLID_EITHER(__CUCLID_TWO_WORDS, max, larger(a, b))
__CUCLID_EITHER(__CUCLID_TWO_WORDS, min, smaller(a, b))
__CUCLID_EITHER(__CUCLID_TWO_WORDS, absdiff, a > b ? a - b : b - a)
__CUCLID_EITHER(__CUCLID_SUMMED, sad, a > b ? a - b : b - a)
__CUCLID_TEST(__CUCLID_UNSIGNED, eq, a == b)
__CUCLID_TEST(__CUCLID_UNSIGNED, ne, a != b)
__CUCLID_TEST(__CUCLID_EITHER, lt, a < b)
__CUCLID_TEST(__CUCLID_EITHER, le, a <= b)
__CUCLID_TEST(__CUCLID_EITHER, gt, a > b)
__CUCLID_TEST(__CUCLID_EITHER, ge, a >= b)

// The host has the rest too.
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
#undef __CUCLID_EITHER
#undef __CUCLID_LANES_1
#undef __CUCLID_LANES_2
#undef __CUCLID_LANES_3
#undef __CUCLID_LANE_B
#undef __CUCLID_LANE_C
#undef __CUCLID_LANE_SUM
#undef __CUCLID_ONE_WORD
#undef __CUCLID_RECTIFIED
#undef __CUCLID_SIGNED
#undef __CUCLID_SUMMED
#undef __CUCLID_TEST
#undef __CUCLID_THREE_WAY
#undef __CUCLID_TWO_WORDS
#undef __CUCLID_UNSIGNED
#undef __CUCLID_WINNER
#undef __CUCLID_WORD_2
#undef __CUCLID_WORD_3

#endif
