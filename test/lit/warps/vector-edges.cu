// Operations that have a vector form of our own give what the scalar one gives, at the edges too.
// RUN: cuclid-nvcc %s -o %t
// RUN: env CUCLID_VECTORS=always %t > %t.vectors && env CUCLID_VECTORS=never %t > %t.loops && diff %t.vectors %t.loops
// RUN: FileCheck %s < %t.vectors
// CHECK: 0 / 0: ffffffff ffffffff ffffffff ffffffff
// CHECK: 80000000 / ffffffff: 80000000 0 0 80000000
#include <cstdio>
#include <cuda_fp16.h>

constexpr int Edges = 16, Rows = 28;
__constant__ unsigned edges[Edges] = {0,          1,          31,         32,         64,         0x3f000000,
                                      0x4f000000, 0x4f800000, 0x7f000000, 0x7f800000, 0x7fc00000, 0x7fffffff,
                                      0x80000000, 0xcf000001, 0xff800000, 0xffffffff};
__managed__ unsigned long long results[Rows + 2][Edges * Edges];

__global__ void evaluate() {
  int t = threadIdx.x, row = 0;
  unsigned a = edges[t / Edges], b = edges[t % Edges];
  int i = a, j = b;
  float x = __uint_as_float(a), y = __uint_as_float(b), ratio = __fdividef(x, y);
  auto put = [&](unsigned long long value) { results[row++][t] = value; };
  put(a), put(b), put(unsigned(i / j)), put(unsigned(i % j)), put(a / b), put(a % b);
  put(a << b), put(a >> b), put(i << b), put(i >> b);
  put((long long)i << b), put((long long)i >> b), put((unsigned long long)i << b), put((unsigned long long)i >> b);
  put(int(x)), put(unsigned(x)), put(int(double(x) + 0.5)), put(__float_as_uint(__saturatef(x)));
  put(ratio == ratio ? __float_as_uint(ratio) : 1);
  put(unsigned(abs(i))), put(__popc(a)), put(__ffs(a)), put(__mul24(i, j)), put(__umul24(a, b));
  put((long long)i / j), put((long long)i % j), put(a * 3ull / b), put(a * 3ull % b);

  // Every half, and the floats around each point halfway to the next.
  unsigned long long widened = 0, narrowed = 0;
  for (unsigned bits = t; bits < 1 << 16; bits += Edges * Edges) {
    float low = __half2float(__ushort_as_half(bits)), high = __half2float(__ushort_as_half(bits + 1));
    widened = widened * 31 + __float_as_uint(low);
    for (int step = -1; step <= 1; step++)
      narrowed = narrowed * 31 + __half_as_ushort(__float2half(__uint_as_float(__float_as_uint((low + high) / 2) + step)));
  }
  put(widened), put(narrowed * 31 + __half_as_ushort(__float2half(x)));
}

int main() {
  evaluate<<<1, Edges * Edges>>>();
  if (cudaDeviceSynchronize()) return 1;
  for (int t = 0; t < Edges * Edges; t++) {
    printf("%llx / %llx:", results[0][t], results[1][t]);
    for (int row = 2; row < Rows + 2; row++) printf(" %llx", results[row][t]);
    printf("\n");
  }
}
