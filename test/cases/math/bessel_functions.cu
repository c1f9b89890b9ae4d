// Bessel functions keep CUDA's documented error bounds, next to their zeros
// too.
#include <cmath>

static long double besselI(int order, long double x) {
  if (fabsl(x) > 1000)
    return order ? x * INFINITY : INFINITY;
  long double term = order ? x / 2 : 1, sum = term;
  for (int k = 1; fabsl(term) > fabsl(sum) * 1e-21L; k++)
    sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

// From `limit` on, CUDA bounds only the absolute error. Below it, the slack is
// the reference's own error.
#define BEYOND(limit, value)                                                   \
  (fabsl(x) < limit ? Reference(value, 0, fabsl(x) > 0.5L ? 1e-18 : 0)         \
                    : Reference(value, 2.2e-6, 5e-12))

// clang-format off
#define FUNCTIONS(ROW) \
  ROW("j0", F(j0)(x), BEYOND(8, j0l(x)), 9, 7) \
  ROW("j1", F(j1)(x), BEYOND(8, j1l(x)), 9, 7) \
  ROW("y0", F(y0)(x), BEYOND(8, y0l(x)), 9, 7) \
  ROW("y1", F(y1)(x), BEYOND(8, y1l(x)), 9, 7) \
  ROW("jn(2)", F(jn)(2, x), BEYOND(2, jnl(2, x)), 9, 9) \
  ROW("jn(7)", F(jn)(7, x), BEYOND(0, jnl(7, x)), 0, 0) \
  ROW("jn(128)", F(jn)(128, x), BEYOND(0, jnl(128, x)), 0, 0) \
  ROW("yn(2)", F(yn)(2, x), BEYOND(2, ynl(2, x)), 7, 7) \
  ROW("yn(10)", F(yn)(10, x), BEYOND(10, ynl(10, x)), 27, 27) \
  ROW("negative orders", isnan(F(jn)(-1, x)) && isnan(F(yn)(-1, x)), 1, 0, 0) \
  ROW("cyl_bessel_i0", F(cyl_bessel_i0)(x), x == x ? besselI(0, x) : x, 6, 6) \
  ROW("cyl_bessel_i1", F(cyl_bessel_i1)(x), besselI(1, x), 6, 6)
// clang-format on

#include "Inputs/accuracy.h"

template <class T> void check(int count) {
  std::vector<Operands<T>> in = operands<T>(count);
  for (double zero : {2.404825557695773, 5.520078110286311, 3.831705970207512,
                      7.015586669815619, 0.893576966279167, 3.957678419314858,
                      7.086051060301773, 2.197141326031017, 5.429681040794135})
    for (int step = -8; step <= 8; step++)
      in.push_back({T(zero + step * 0x1p-23), 0, 0});
  checkAccuracy(in);
}

int main(int argc, char **argv) {
  check<float>(sampleSize(argc, argv));
  check<double>(sampleSize(argc, argv));
}
