// One tensor-core instruction: D += A * B for a D of 16 x 8, or of 8 x 8
// doubles.
//
// A warp is 8 groups of 4 lanes. A matrix is cut into tiles of 8 lines (A's
// rows, or B's columns). Group g holds line g of each tile, and each of its
// lanes a word of that line. A's tiles go down and then along; of D, a lane
// holds two neighbours in row g, and the two that are 8 rows below.
#ifndef CUCLID_MMA_TILES_H
#define CUCLID_MMA_TILES_H

#include "../../cuda_bf16.h"

namespace nvcuda {
namespace wmma {
namespace precision {
struct tf32;
} // namespace precision
} // namespace wmma
} // namespace nvcuda

namespace __cuclid {
namespace mma {

__device__ inline unsigned warp_lane() {
  return (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) %
         32;
}

/// How operands of a type lie in words, and what their products are summed as.
template <class Element> struct Operand;

#define __CUCLID_OPERAND(Element, StoredAs, WordType, SumType, Down, Along,    \
                         Value)                                                \
  template <> struct Operand<Element> {                                        \
    typedef StoredAs Stored;                                                   \
    typedef WordType Word;                                                     \
    typedef SumType Sum;                                                       \
    enum {                                                                     \
      per_word = sizeof(Word) / sizeof(Stored),                                \
      tiles_down = Down,                                                       \
      tiles_along = Along                                                      \
    };                                                                         \
    __device__ static Sum element(Word word, int i) { return Value; }          \
  };
// clang-format off
__CUCLID_OPERAND(__half, __half, unsigned, float, 2, 2, widen_half(word >> (16 * i & 16)))
__CUCLID_OPERAND(__nv_bfloat16, __nv_bfloat16, unsigned, float, 2, 2, widen_bfloat16(word >> (16 * i & 16)))
__CUCLID_OPERAND(nvcuda::wmma::precision::tf32, float, unsigned, float, 2, 2, ((void)i, bits_float(word & ~0x1fffu)))
__CUCLID_OPERAND(signed char, signed char, unsigned, int, 2, 1, (signed char)(word >> (8 * i & 24)))
__CUCLID_OPERAND(unsigned char, unsigned char, unsigned, int, 2, 1, (unsigned char)(word >> (8 * i & 24)))
__CUCLID_OPERAND(double, double, double, double, 1, 1, ((void)i, word))
// clang-format on
#undef __CUCLID_OPERAND

/// What a lane holds for one instruction.
template <class Element> struct Step {
  typedef Operand<Element> Of;
  typename Of::Word a[Of::tiles_down * Of::tiles_along], b[Of::tiles_along];
  typename Of::Sum d[Of::tiles_down * 2];
};

__device__ inline int multiply_and_add(int a, int b, int c) {
  return a * b + c;
}
// These products are exact, so it makes no difference whether they are fused.
__device__ inline float multiply_and_add(float a, float b, float c) {
  return a * b + c;
}
__device__ inline double multiply_and_add(double a, double b, double c) {
  return fma(a, b, c);
}

/// Without tensor cores, each lane collects its rows of A and columns of B.
template <class Element>
__device__ void multiply_by_shuffles(Step<Element> &s) {
  typedef Operand<Element> Of;
  const unsigned lane = warp_lane();
  for (int k = 0; k < 4 * Of::tiles_along; k++) {
    const unsigned row = lane / 4 * 4 + k % 4, column = lane % 4 * 8 + k % 4;
    const int tile = k / 4, last = Of::tiles_down - 1;
    typename Of::Word upper = __shfl_sync(~0u, s.a[tile * (last + 1)], row);
    typename Of::Word lower =
        __shfl_sync(~0u, s.a[tile * (last + 1) + last], row);
    typename Of::Word left = __shfl_sync(~0u, s.b[tile], column);
    typename Of::Word right = __shfl_sync(~0u, s.b[tile], column + 4);
    for (int i = 0; i < Of::per_word; i++)
      for (int e = 0; e < 2 * Of::tiles_down; e++)
        s.d[e] = multiply_and_add(Of::element(e < 2 ? upper : lower, i),
                                  Of::element(e % 2 ? right : left, i), s.d[e]);
  }
}

#ifdef __CUDA_ARCH__
// These are sync points, but only the hardware's own warps meet them.
#define __CUCLID_TENSOR_CORES(Element, Name)                                   \
  __device__ void ptx_##Name(Operand<Element>::Sum *,                          \
                             const Operand<Element>::Word *,                   \
                             const Operand<Element>::Word *)                   \
      __CUCLID_BUILTIN("cuclid_ptx_mma_" #Name ":effects,varies");             \
  __device__ inline void multiply(Step<Element> &s) {                          \
    if (has_ptx(800))                                                          \
      ptx_##Name(s.d, s.a, s.b);                                               \
    else                                                                       \
      multiply_by_shuffles(s);                                                 \
  }
__CUCLID_TENSOR_CORES(__half, f16)
__CUCLID_TENSOR_CORES(__nv_bfloat16, bf16)
__CUCLID_TENSOR_CORES(nvcuda::wmma::precision::tf32, tf32)
__CUCLID_TENSOR_CORES(signed char, s8)
__CUCLID_TENSOR_CORES(unsigned char, u8)
__CUCLID_TENSOR_CORES(double, f64)
#undef __CUCLID_TENSOR_CORES
#else
template <class Element> __device__ void multiply(Step<Element> &);
#endif

} // namespace mma
} // namespace __cuclid

#endif
