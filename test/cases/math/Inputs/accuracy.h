// Checks the rows of FUNCTIONS(ROW) against references in long double.
//
// ROW(name, call, reference, float ulps, double ulps): `call` runs on the
// device, where F(sin) is sinf or sin; it may use x, y, z, an int n, and the
// scratch variables t, u and i. `reference` runs on the host.
#pragma once

#include "support.h"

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
    T x = in[blockIdx.x].x, y = in[blockIdx.x].y, z = in[blockIdx.x].z, t, u;  \
    int n = wholeOperand(y), i;                                                \
    out += blockIdx.x * Rows;                                                  \
    FUNCTIONS(EVALUATE_ROW)                                                    \
  }
#define F(name) name##f
DEFINE_KERNEL(float)
#undef F
#define F(name) name
DEFINE_KERNEL(double)

template <class T> void checkAccuracy(const std::vector<Operands<T>> &in) {
  T *out = zeros<T>(in.size() * Rows);
  evaluate<<<in.size(), 1>>>(upload(in), out);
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
