// Every operator and conversion of 128-bit integers gives what the host compiler's does.
// RUN: %strip %s > %t.cu && cuclid run %t.cu | FileCheck %s
// RUN: not cuclid translate %t.cu -DREFUSED -o %t.out 2>&1 | FileCheck %s --check-prefix=REFUSED
#include <cstdio>
#include <cstring>

typedef unsigned __int128 u128;
constexpr u128 Prime = (u128(1) << 127) - 1;
constexpr int Results = 32, Values = 12;

template <class T> struct Row {
  char before;
  T of[Results];
  double as_double;
  float as_float;
};

template <class T> __host__ __device__ void compute(T a, T b, Row<T> &row) {
  T *out = row.of;
  const int count = (unsigned char)b % 128;
  const u128 wrapping = a;
  *out++ = wrapping + b;
  *out++ = wrapping - b;
  *out++ = wrapping * b;
  *out++ = b ? a / b : 7;
  *out++ = !b ? -1 : a % b;
  *out++ = (a & b) ^ (~a | +b);
  *out++ = -wrapping;
  *out++ = wrapping << count;
  *out++ = a >> count;
  *out++ = a >> T(count / 2);
  *out++ = (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a > b) + 32 * (a >= b) + 64 * (a && b);
  *out++ = (short)a;
  *out++ = (unsigned)a;
  *out++ = wrapping % Prime;
  *out++ = T(double(a >> 2));
  *out++ = T(float(a >> 2));
  T c = a >> 1;
  *out++ = c++;
  *out++ = --c;
  (c >>= 3) += 5;
  *out++ = c;
  c *= 0.5;
  *out++ = c;
  unsigned long narrow = b;
  narrow += wrapping;
  narrow %= Prime >> 70;
  narrow <<= T(3);
  *out++ = narrow;
  out[T(1)] = *(row.of + T(2));
  row.as_double = a;
  row.as_float = a >> 1;
}

template <class T> __global__ void k(const T *values, T flip, Row<T> *rows) {
  compute<T>(values[blockIdx.x] ^ flip, values[threadIdx.x], rows[blockIdx.x * Values + threadIdx.x]);
#ifdef REFUSED
  // REFUSED: .cu:[[#@LINE+1]]:{{.*}} error: a switch over 128 bits cannot be translated
  switch (flip) {}
#endif
}

template <class T> int differences() {
  const u128 one = 1, odd = u128(0x9e3779b97f4a7c15) << 64 | 0xf39cc0605cedc834;
  const u128 given[Values] = {0,   1,         64,   ~0ul,         one << 64,       ~one + 1,
                              odd, odd >> 37, -odd, -(odd >> 70), Prime - 0xbe, (one << 100) + (one << 47) + 1};
  T *values;
  Row<T> *rows;
  cudaMallocManaged(&values, sizeof given);
  cudaMallocManaged(&rows, Values * Values * sizeof *rows);
  memcpy(values, given, sizeof given);
  memset(rows, 0, Values * Values * sizeof *rows);
  const T flip = T(1) << 64 | 1;
  k<<<Values, Values>>>(values, flip, rows);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < Values * Values; ++i) {
    Row<T> expected{};
    compute<T>(values[i / Values] ^ flip, values[i % Values], expected);
    for (int j = 0; j < Results; ++j)
      wrong += expected.of[j] != rows[i].of[j];
    wrong += expected.as_double != rows[i].as_double || expected.as_float != rows[i].as_float;
  }
  return wrong;
}

// CHECK: 0 and 0 differ
int main() { printf("%d and %d differ\n", differences<__int128>(), differences<u128>()); }
