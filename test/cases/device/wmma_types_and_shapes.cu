// Every type and shape of wmma, with each layout: the products, and which lane holds which element.
// FLAGS: -arch=sm_80
#include <mma.h>
#include "Inputs/table.h"

using namespace nvcuda::wmma;
const int STRIDE = 48, SIZE = 32 * STRIDE;

template <class Fragment> __device__ unsigned digest(const Fragment& f) {
  unsigned sum = f.num_elements;
  for (int e = 0; e < f.num_elements; e++) sum = hash32(sum + (int)(float)f.x[e]);
  return sum;
}

template <int M, int N, int K, class Element, class Stored, class Sum, class LayoutA, class LayoutB>
__global__ void multiply(const Stored* a, const Stored* b, Sum* c, layout_t in, layout_t out, unsigned* lanes) {
  __shared__ __align__(32) Stored tile[SIZE];
  for (int i = threadIdx.x; i < SIZE; i += 32) tile[i] = b[i];
  __syncthreads();
  fragment<matrix_a, M, N, K, Element, LayoutA> fa;
  fragment<matrix_b, M, N, K, Element, LayoutB> fb;
  fragment<accumulator, M, N, K, Sum> before, after;
  load_matrix_sync(fa, a, STRIDE);
  load_matrix_sync(fb, tile, STRIDE);
  load_matrix_sync(before, c, STRIDE, in);
  mma_sync(after, fa, fb, before);
  lanes[threadIdx.x] = digest(fa), lanes[32 + threadIdx.x] = digest(fb), lanes[64 + threadIdx.x] = digest(after);
  store_matrix_sync(c, after, STRIDE, out);
}

template <class T> T* operand(unsigned seed, int least) {
  std::vector<T> values;
  for (int i = 0; i < SIZE; i++) values.push_back(T(least + int(hash32(seed * SIZE + i) % 15)));
  return toDevice(values);
}

template <int M, int N, int K, class Element, class Sum, class LayoutA, class LayoutB, class Stored = Element>
void test(const char* name, int least = -7) {
  static int turn = 0;
  turn += M + N / 8 + sizeof(Sum);
  Sum* c = operand<Sum>(3, -7);
  unsigned* lanes = toDevice(std::vector<unsigned>(96));
  multiply<M, N, K, Element, Stored, Sum, LayoutA, LayoutB><<<1, 32>>>(
      operand<Stored>(1, least), operand<Stored>(2, least), c, layout_t(hash32(turn) & 1), layout_t(hash32(turn) >> 1 & 1), lanes);
  std::vector<unsigned> sums, held = fromDevice(lanes, 96);
  for (Sum value : fromDevice(c, SIZE)) sums.push_back((int)(float)value);
  report(name, "product", sums.data(), SIZE);
  report(name, "lanes of A", &held[0], 32), report(name, "lanes of B", &held[32], 32), report(name, "lanes of D", &held[64], 32);
}

__global__ void edges(float* out) {
  fragment<matrix_a, 16, 16, 16, signed char, row_major> a;
  fragment<matrix_b, 16, 16, 16, signed char, col_major> b;
  fragment<accumulator, 16, 16, 16, int> c, wrapped, saturated;
  fill_fragment(a, 100), fill_fragment(b, 100), fill_fragment(c, 0x7fffff00);
  mma_sync(wrapped, a, b, c);
  mma_sync(saturated, a, b, c, true);

  // The bits that tf32 lacks are ignored.
  fragment<matrix_a, 16, 16, 8, precision::tf32, row_major> x;
  fragment<matrix_b, 16, 16, 8, precision::tf32, row_major> y;
  fragment<accumulator, 16, 16, 8, float> z;
  fill_fragment(x, 2051.9f), fill_fragment(y, 1.0f), fill_fragment(z, 0.0f);
  mma_sync(z, x, y, z);

  fragment<matrix_a, 16, 16, 16, half, row_major> p;
  fragment<matrix_b, 16, 16, 16, half, row_major> q;
  fragment<accumulator, 16, 16, 16, half> narrow;
  fragment<accumulator, 16, 16, 16, float> wide;
  fill_fragment(p, 3.0f), fill_fragment(q, 45.0f), fill_fragment(narrow, 1.0f);
  mma_sync(wide, p, q, narrow);
  mma_sync(narrow, p, q, wide);
  float results[] = {(float)wrapped.x[1], (float)saturated.x[2], z.x[3], __float_to_tf32(2049.0f), wide.x[4], narrow.x[5]};
  if (threadIdx.x < 6) out[threadIdx.x] = results[threadIdx.x];
}

#define TEST(...) test<__VA_ARGS__>(#__VA_ARGS__)

int main(int argc, char**) {
  verbose = argc > 1;
  TEST(16, 16, 16, half, float, col_major, row_major);
  TEST(16, 16, 16, half, half, row_major, col_major);
  TEST(32, 8, 16, half, float, row_major, row_major);
  TEST(8, 32, 16, half, half, col_major, col_major);
  TEST(16, 16, 16, nv_bfloat16, float, row_major, col_major);
  TEST(32, 8, 16, nv_bfloat16, float, col_major, col_major);
  TEST(8, 32, 16, nv_bfloat16, float, row_major, row_major);
  TEST(16, 16, 16, signed char, int, col_major, row_major);
  TEST(32, 8, 16, signed char, int, row_major, col_major);
  test<8, 32, 16, unsigned char, int, row_major, col_major>("unsigned char", 120);
  TEST(16, 16, 8, precision::tf32, float, row_major, row_major, float);
  TEST(8, 8, 4, double, double, col_major, col_major);
  float* out = toDevice(std::vector<float>(6));
  edges<<<1, 32>>>(out);
  for (float value : fromDevice(out, 6)) printf("%.0f\n", value);
}
