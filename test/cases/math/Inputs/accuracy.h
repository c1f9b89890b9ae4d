// Checks the rows of FUNCTIONS(ROW) against references in long double.
//
// ROW(name, call, reference, float ulps, double ulps): `call` runs on the
// device, where F(sin) is sinf or sin; it may use x, y, z, an int n, and the
// scratch variables t, u and i. `reference` runs on the host.
#pragma once

#include "support.h"

#include <algorithm>

/// A reference value, with an absolute error that is allowed besides the ulps.
struct Reference {
  long double value;
  double floatSlack, doubleSlack;
  Reference(long double value, double floatSlack = 0, double doubleSlack = 0)
      : value(value), floatSlack(floatSlack), doubleSlack(doubleSlack) {}
};

template <class T> __host__ __device__ int wholeOperand(T y) {
  return fabs(y) < 3000 ? (int)y : 0;
}

#define COUNT_ROW(...) +1
constexpr int Rows = 0 FUNCTIONS(COUNT_ROW);

#define EVALUATE_ROW(name, call, ...) *out++ = call;
#define DEFINE_KERNEL(T)                                                       \
  __global__ void evaluate(const Operands<T> *in, T *out) {                    \
    int own = blockIdx.x * blockDim.x + threadIdx.x;                           \
    T x = in[own].x, y = in[own].y, z = in[own].z, t, u;                       \
    int n = wholeOperand(y), i;                                                \
    out += own * Rows;                                                         \
    FUNCTIONS(EVALUATE_ROW)                                                    \
  }
#define F(name) name##f
DEFINE_KERNEL(float)
#undef F
#define F(name) name
DEFINE_KERNEL(double)

/// Each operand goes to a thread that is alone in its block, and to one of a
/// warp: on a CPU those call the scalar and the vector form of a function.
template <class T> void checkAccuracy(std::vector<Operands<T>> in) {
  setenv("CUCLID_VECTORS", "always", 0);
  const size_t count = (in.size() + 31) / 32 * 32;
  in.resize(2 * count, in[0]);
  std::copy_n(in.begin(), count, in.begin() + count);
  const Operands<T> *operands = upload(in);
  T *out = zeros<T>(in.size() * Rows);
  evaluate<<<count, 1>>>(operands, out);
  evaluate<<<count / 32, 32>>>(operands + count, out + count * Rows);
  std::vector<T> results = download(out, in.size() * Rows);

  int row = 0;
  auto check = [&](const char *name, auto reference, int bound) {
    Verdict<T> verdict;
    for (size_t k = 0; k < in.size(); k++) {
      Reference wanted =
          reference(in[k].x, in[k].y, in[k].z, wholeOperand(in[k].y));
      T got = results[k * Rows + row];
      double slack = sizeof(T) == 4 ? wanted.floatSlack : wanted.doubleSlack;
      if (!(fabsl(got - wanted.value) < slack))
        verdict.add(in[k], got, wanted.value, ulpsApart<T>(got, wanted.value));
    }
    verdict.print(name, bound);
    row++;
  };
#define CHECK_ROW(name, call, reference, floatUlps, doubleUlps)                \
  check(                                                                       \
      name,                                                                    \
      [](long double x, long double y, long double z, int n) -> Reference {    \
        return reference;                                                      \
      },                                                                       \
      sizeof(T) == 4 ? floatUlps : doubleUlps);
  FUNCTIONS(CHECK_ROW)
}

/// The number of random operands; an argument asks for a longer run.
inline int sampleSize(int argc, char **argv) {
  return argc > 1 ? atoi(argv[1]) : 10000;
}
