// Warp matrix functions. Lanes hold the same elements of a fragment as they do
// on NVIDIA's GPUs of compute capability 8 and 9.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#if defined(__cplusplus) && defined(__CUDACC__)

#include "cuclid/mma/tiles.h"

#include <type_traits>

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

} // namespace wmma
} // namespace nvcuda

namespace __cuclid {
namespace mma {

using namespace nvcuda::wmma;

template <class Element, class Stored, int Count> struct __align__(8) Elements {
  enum { num_elements = Count, num_storage_elements = Count };
  typedef Element element_type;
  typedef Stored storage_element_type;
  Stored x[Count];
};

/// A product that is wider than high is computed as its transpose, so that its
/// B serves as the instruction's A.
template <class Use, int Rows, int Columns, int Depth, class Element>
struct Factor {
  typedef Operand<Element> Of;
  typedef typename Of::Stored Stored;
  enum {
    is_a = std::is_same<Use, matrix_a>::value,
    lines = is_a ? Rows : Columns,
    tiles_down = is_a == (Rows >= Columns) ? int(Of::tiles_down) : 1,
    words = lines / 8 * Of::tiles_along,
    // A fragment of half repeats its elements to make up 16.
    count = std::is_same<Element, __half>::value ? 16 : words * Of::per_word
  };
  static_assert(Depth == 4 * Of::per_word * Of::tiles_along &&
                    (Rows == Columns ? Rows == 8 * Of::tiles_down
                                     : Depth == 16 && Rows * Columns == 256 &&
                                           Rows + Columns == 40),
                "wmma has no fragment of this shape and type");
  typedef Elements<Element, Stored, count> Base;
};

template <int Rows, int Columns, int Depth, class Element>
struct Factor<accumulator, Rows, Columns, Depth, Element> {
  typedef Elements<Element, Element, Rows * Columns / 32> Base;
};

/// Where element `e` of this lane's accumulator lies in memory.
template <int Rows, int Columns>
__device__ unsigned sum_offset(int e, unsigned stride, layout_t layout) {
  const int tiles_down = (Rows < Columns ? Columns : Rows) / 8, tile = e / 2;
  unsigned down = tile % tiles_down * 8 + warp_lane() / 4;
  unsigned along = tile / tiles_down * 8 + warp_lane() % 4 * 2 + e % 2;
  return (layout == mem_row_major) == (Rows >= Columns) ? down * stride + along
                                                        : along * stride + down;
}

template <class Stored> struct Words {
  typedef AnyWord Type;
};
template <> struct Words<double> {
  typedef double Type;
};

template <class Stored>
__device__ typename Words<Stored>::Type word_of(const Stored *elements, int i) {
  return ((const typename Words<Stored>::Type *)elements)[i];
}

// Sums of half pass through float, which rounds them once for each product.
template <class Sum> __device__ Sum widened(Sum x) { return x; }
__device__ inline float widened(__half x) { return __half2float(x); }
template <class Sum> __device__ void narrow(Sum &to, Sum x) { to = x; }
__device__ inline void narrow(__half &to, float x) { to = __float2half(x); }

// Integer products start from zero, so that only the last addition overflows.
template <class Sum> __device__ Sum first_term(Sum c) { return c; }
__device__ inline int first_term(int) { return 0; }

__device__ inline int last_term(int product, int c, bool saturates) {
  int sum = (int)((unsigned)product + (unsigned)c);
  bool overflows = ((sum ^ product) & (sum ^ c)) < 0;
  return saturates && overflows ? c < 0 ? INT_MIN : INT_MAX : sum;
}
template <class Sum> __device__ Sum last_term(Sum sum, Sum, bool) {
  return sum;
}

} // namespace mma
} // namespace __cuclid

namespace nvcuda {
namespace wmma {

template <class Use, int Rows, int Columns, int Depth, class Element,
          class Layout = void>
class fragment
    : public __cuclid::mma::Factor<Use, Rows, Columns, Depth, Element>::Base {};

/// Rounds to 10 bits of fraction, with ties away from zero.
__device__ inline float __float_to_tf32(float x) {
  return x != x ? x : __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu);
}

template <class Element, class Stored, int Count>
__device__ void
fill_fragment(__cuclid::mma::Elements<Element, Stored, Count> &to,
              const typename __cuclid::Exactly<Stored>::Type &value) {
#pragma unroll
  for (int e = 0; e < Count; e++)
    to.x[e] = value;
}

// A GPU's lanes make a load or a store together, and programs count on that
// order without saying so. Hence the __syncwarp on both sides.

template <class Use, int Rows, int Columns, int Depth, class Element,
          class Layout>
__device__ void
load_matrix_sync(fragment<Use, Rows, Columns, Depth, Element, Layout> &to,
                 const typename __cuclid::mma::Operand<Element>::Stored *from,
                 unsigned stride) {
  using namespace __cuclid::mma;
  typedef Factor<Use, Rows, Columns, Depth, Element> Shape;
  typedef typename Shape::Of Of;
  static_assert(!std::is_same<Use, accumulator>::value, "name the layout");
  const int down = Shape::tiles_down, tiles = down * Of::tiles_along;
  const bool has_whole_words =
      bool(Shape::is_a) == std::is_same<Layout, row_major>::value;
  __syncwarp();
#pragma unroll
  for (int i = 0; i < Shape::count / Of::per_word; i++) {
    int word = i % Shape::words;
    unsigned line = (word / tiles * down + word % down) * 8 + warp_lane() / 4;
    unsigned k = (word % tiles / down * 4 + warp_lane() % 4) * Of::per_word;
    if (has_whole_words) {
      ((typename Words<typename Of::Stored>::Type *)to.x)[i] =
          word_of(from + (line * stride + k), 0);
    } else {
#pragma unroll
      for (int e = 0; e < Of::per_word; e++)
        to.x[i * Of::per_word + e] = from[(k + e) * stride + line];
    }
  }
  __syncwarp();
}

template <int Rows, int Columns, int Depth, class Sum>
__device__ void
load_matrix_sync(fragment<accumulator, Rows, Columns, Depth, Sum> &to,
                 const Sum *from, unsigned stride, layout_t layout) {
  __syncwarp();
#pragma unroll
  for (int e = 0; e < Rows * Columns / 32; e++)
    to.x[e] = from[__cuclid::mma::sum_offset<Rows, Columns>(e, stride, layout)];
  __syncwarp();
}

template <int Rows, int Columns, int Depth, class Sum>
__device__ void
store_matrix_sync(Sum *to,
                  const fragment<accumulator, Rows, Columns, Depth, Sum> &from,
                  unsigned stride, layout_t layout) {
  __syncwarp();
#pragma unroll
  for (int e = 0; e < Rows * Columns / 32; e++)
    to[__cuclid::mma::sum_offset<Rows, Columns>(e, stride, layout)] = from.x[e];
  __syncwarp();
}

template <int Rows, int Columns, int Depth, class Element, class LayoutA,
          class LayoutB, class SumD, class SumC>
__device__ void
mma_sync(fragment<accumulator, Rows, Columns, Depth, SumD> &d,
         const fragment<matrix_a, Rows, Columns, Depth, Element, LayoutA> &a,
         const fragment<matrix_b, Rows, Columns, Depth, Element, LayoutB> &b,
         const fragment<accumulator, Rows, Columns, Depth, SumC> &c,
         bool saturates = false) {
  using namespace __cuclid::mma;
  typedef Operand<Element> Of;
  const int sums = 2 * Of::tiles_down, tall = Of::tiles_down * Of::tiles_along;
#pragma unroll
  for (int i = 0; i < Rows * Columns / 32 / sums; i++) {
    Step<Element> step;
#pragma unroll
    for (int w = 0; w < tall; w++)
      step.a[w] = Rows < Columns   ? word_of(b.x, i * tall + w)
                  : Rows > Columns ? word_of(a.x, i * tall + w)
                                   : word_of(a.x, w);
#pragma unroll
    for (int w = 0; w < Of::tiles_along; w++)
      step.b[w] = Rows < Columns   ? word_of(a.x, w)
                  : Rows > Columns ? word_of(b.x, w)
                                   : word_of(b.x, i * Of::tiles_along + w);
#pragma unroll
    for (int e = 0; e < sums; e++)
      step.d[e] = first_term(widened(c.x[i * sums + e]));
    multiply(step);
#pragma unroll
    for (int e = 0; e < sums; e++)
      narrow(d.x[i * sums + e],
             last_term(step.d[e], widened(c.x[i * sums + e]), saturates));
  }
}

} // namespace wmma
} // namespace nvcuda

#endif
#endif
