// The intrinsics on two halfwords or four bytes in a word. They are templates
// so that only a file that calls one pays for it.
#ifndef CUCLID_DEVICE_PACKED_H
#define CUCLID_DEVICE_PACKED_H

#include "integer.h"
#include "target.h"

#ifdef __CUDA__
namespace __cuclid {

// clang-format off
__device__ unsigned ptx_add2(unsigned, unsigned) __CUCLID_BUILTIN("cuclid_ptx_add2");
__device__ unsigned ptx_maxs2(unsigned, unsigned) __CUCLID_BUILTIN("cuclid_ptx_maxs2");
__device__ unsigned ptx_maxu2(unsigned, unsigned) __CUCLID_BUILTIN("cuclid_ptx_maxu2");
__device__ unsigned ptx_mins2(unsigned, unsigned) __CUCLID_BUILTIN("cuclid_ptx_mins2");
__device__ unsigned ptx_minu2(unsigned, unsigned) __CUCLID_BUILTIN("cuclid_ptx_minu2");
__device__ unsigned ptx_absdiff4(unsigned, unsigned, unsigned) __CUCLID_BUILTIN("cuclid_ptx_absdiff4");
__device__ unsigned ptx_permute(unsigned, unsigned) __CUCLID_BUILTIN("cuclid_ptx_permute");
// clang-format on

/// Works on all the lanes of a word at once, and lets no carry leave a lane. A
/// test gives its answers in the lanes' top bits, and anything in the rest.
template <int Count> struct Packed {
  typedef unsigned Word;
  enum : Word {
    top = 32 / Count - 1,
    ones = Count == 2 ? 0x00010001 : 0x01010101,
    signs = ones << top
  };

  __device__ static Word to_flags(Word test) { return test >> top & ones; }
  __device__ static Word to_mask(Word test) {
    __CUCLID_ON_NVIDIA(700, ptx_permute(test, Count == 2 ? 0xbb99 : 0xba98));
    return to_flags(test) * ((2u << top) - 1);
  }
  __device__ static Word choose(Word test, Word x, Word y) {
    return y ^ (to_mask(test) & (x ^ y));
  }

  __device__ static Word add(Word x, Word y) {
    if (Count == 2) {
      __CUCLID_ON_NVIDIA(900, ptx_add2(x, y));
    }
    return ((x & ~signs) + (y & ~signs)) ^ ((x ^ y) & signs);
  }
  __device__ static Word subtract(Word x, Word y) {
    return ((x | signs) - (y & ~signs)) ^ (~(x ^ y) & signs);
  }
  /// Rounded down. As a test, it says whether the sum carries.
  __device__ static Word mean(Word x, Word y) {
    return (x & y) + ((x ^ y) >> 1 & ~signs);
  }
  __device__ static Word signed_mean(Word x, Word y) {
    Word low = mean(x ^ signs, y ^ signs) ^ signs;
    return low + ((x ^ y) & to_flags(~low));
  }

  __device__ static Word differ(Word x, Word y) {
    return (((x ^ y) & ~signs) + ~signs) | (x ^ y);
  }
  template <bool IsSigned> __device__ static Word less(Word x, Word y) {
    Word low = (~x & ~signs) + (y & ~signs);
    return ((x ^ y) & (IsSigned ? x : y)) | (~(x ^ y) & low);
  }

  template <bool IsSigned> __device__ static Word greatest(Word x, Word y) {
    if (Count == 2) {
      __CUCLID_ON_NVIDIA(900, IsSigned ? ptx_maxs2(x, y) : ptx_maxu2(x, y));
    }
    return choose(less<IsSigned>(x, y), y, x);
  }
  template <bool IsSigned> __device__ static Word least(Word x, Word y) {
    if (Count == 2) {
      __CUCLID_ON_NVIDIA(900, IsSigned ? ptx_mins2(x, y) : ptx_minu2(x, y));
    }
    return choose(less<IsSigned>(x, y), x, y);
  }
  template <bool IsSigned> __device__ static Word distance(Word x, Word y) {
    if (IsSigned)
      x ^= signs, y ^= signs;
    if (Count == 4) {
      __CUCLID_ON_NVIDIA(700, ptx_absdiff4(x, y, 0));
    }
    return greatest<false>(x, y) - least<false>(x, y);
  }
  __device__ static Word total(Word x) {
    return Count == 2 ? (x >> 16) + (x & 0xffff) : __dp4a(x, Word(ones), 0u);
  }

  /// `result` is `x` plus something, whose sign is that of `change`.
  __device__ static Word saturate(Word result, Word x, Word change) {
    return choose(~(x ^ change) & (x ^ result), to_mask(x) ^ ~signs, result);
  }
};

} // namespace __cuclid

// `Value` has the words as x and y, and their Packed as P.
#define __CUCLID_WIDTH(Name, Count, Parameters, ...)                           \
  template <class P = __cuclid::Packed<Count>>                                 \
  __device__ unsigned Name##Count Parameters {                                 \
    return __VA_ARGS__;                                                        \
  }
#else
#define __CUCLID_WIDTH(Name, Count, Parameters, ...)                           \
  unsigned Name##Count Parameters;
#endif

#define __CUCLID_WIDTHS(Name, ...)                                             \
  __CUCLID_WIDTH(Name, 2, __VA_ARGS__) __CUCLID_WIDTH(Name, 4, __VA_ARGS__)
#define __CUCLID_ONE_WORD(Name, Value)                                         \
  __CUCLID_WIDTHS(__v##Name, (unsigned x), Value)
#define __CUCLID_TWO_WORDS(Name, Value)                                        \
  __CUCLID_WIDTHS(__v##Name, (unsigned x, unsigned y), Value)
#define __CUCLID_TEST(Name, Test)                                              \
  __CUCLID_TWO_WORDS(set##Name, P::to_flags(Test))                             \
  __CUCLID_TWO_WORDS(cmp##Name, P::to_mask(Test))
#define __CUCLID_ORDERED(Sign, IsSigned)                                       \
  __CUCLID_TWO_WORDS(max##Sign, P::template greatest<IsSigned>(x, y))          \
  __CUCLID_TWO_WORDS(min##Sign, P::template least<IsSigned>(x, y))             \
  __CUCLID_TWO_WORDS(absdiff##Sign, P::template distance<IsSigned>(x, y))      \
  __CUCLID_TWO_WORDS(sad##Sign,                                                \
                     P::total(P::template distance<IsSigned>(x, y)))           \
  __CUCLID_TEST(lt##Sign, P::template less<IsSigned>(x, y))                    \
  __CUCLID_TEST(gt##Sign, P::template less<IsSigned>(y, x))                    \
  __CUCLID_TEST(le##Sign, ~P::template less<IsSigned>(y, x))                   \
  __CUCLID_TEST(ge##Sign, ~P::template less<IsSigned>(x, y))

__CUCLID_TWO_WORDS(add, P::add(x, y))
__CUCLID_TWO_WORDS(sub, P::subtract(x, y))
__CUCLID_TWO_WORDS(addss, P::saturate(P::add(x, y), x, y))
__CUCLID_TWO_WORDS(subss, P::saturate(P::subtract(x, y), x, ~y))
__CUCLID_TWO_WORDS(addus, P::add(x, y) | P::to_mask(P::mean(x, y)))
__CUCLID_TWO_WORDS(subus, P::template greatest<false>(x, y) - y)
__CUCLID_TWO_WORDS(haddu, P::mean(x, y))
__CUCLID_TWO_WORDS(avgu, ~P::mean(~x, ~y))
__CUCLID_TWO_WORDS(avgs, P::signed_mean(x, y))
__CUCLID_ONE_WORD(neg, P::subtract(0, x))
__CUCLID_ONE_WORD(negss, P::subtract(0, x) - P::to_flags(x & P::subtract(0, x)))
__CUCLID_ONE_WORD(abs, P::template distance<true>(x, 0))
__CUCLID_ONE_WORD(absss, P::template distance<true>(x, 0) -
                             P::to_flags(P::template distance<true>(x, 0)))
__CUCLID_TEST(eq, ~P::differ(x, y))
__CUCLID_TEST(ne, P::differ(x, y))
__CUCLID_ORDERED(s, true)
__CUCLID_ORDERED(u, false)

#undef __CUCLID_ONE_WORD
#undef __CUCLID_ORDERED
#undef __CUCLID_TEST
#undef __CUCLID_TWO_WORDS
#undef __CUCLID_WIDTH
#undef __CUCLID_WIDTHS

#endif
