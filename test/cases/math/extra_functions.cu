// The functions that CUDA adds to <cmath> keep its documented error bounds and
// special values.
#include <cmath>

using Real = long double;

static Real sinPi(Real x) {
  Real whole = rintl(x), value = sinl(M_PIl * (x - whole));
  return value == 0 ? x * 0 : fmodl(whole, 2) ? -value : value;
}

static Real cosPi(Real x) {
  Real whole = rintl(x), value = sinl(M_PIl * (0.5L - fabsl(x - whole)));
  return fmodl(whole, 2) ? 0 - value : value;
}

static Real length(Real x, Real y, Real z = 0, Real w = 0) {
  return hypotl(hypotl(x, y), hypotl(z, w));
}

static Real scaledErfc(Real x) {
  if (x < 0 && x * x > 1000)
    return INFINITY;
  if (x < 20)
    return expl(x * x) * (1 + fmal(x, x, -(x * x))) * erfcl(x);
  Real series = 1;
  for (int k = 15; k > 0; k--)
    series = 1 - series * (k - 0.5L) / (x * x);
  return series / x / sqrtl(M_PIl);
}

/// The y >= 0 with erf(y) = p = 1 - q, by Newton's method on the smaller one.
static Real invert(Real p, Real q) {
  if (!(q > 0))
    return q == 0 ? INFINITY : NAN;
  Real y = p < q ? p : sqrtl(-logl(q));
  for (int step = 0; step < 8; step++)
    y += (p < q ? p - erfl(y) : logl(erfcl(y) / q) * erfcl(y)) * expl(y * y) /
         M_2_SQRTPIl;
  return y;
}

static Real erfcInverse(Real q) {
  return q > 1 ? -invert(q - 1, 2 - q) : invert(1 - q, q);
}

static Real normalCdf(Real x) {
  Real z = -x * M_SQRT1_2l, value = erfcl(z) / 2;
  Real lost = fmal(-z, z, x * x / 2) + fmal(x, x, -(x * x)) / 2;
  return z > 1 && value > 0 ? value * (1 - lost) : value;
}

// clang-format off
#define FUNCTIONS(ROW) \
  ROW("rsqrt", F(rsqrt)(x), 1 / sqrtl(x), 2, 1) \
  ROW("rcbrt", F(rcbrt)(x), 1 / cbrtl(x), 1, 1) \
  ROW("sinpi", F(sinpi)(x), sinPi(x), 1, 2) \
  ROW("cospi", F(cospi)(x), cosPi(x), 1, 2) \
  ROW("sincospi's sine", (F(sincospi)(x, &u, &t), u), sinPi(x), 1, 2) \
  ROW("sincospi's cosine", t, cosPi(x), 1, 2) \
  ROW("rhypot", F(rhypot)(x, y), 1 / length(x, y), 2, 1) \
  ROW("norm3d", F(norm3d)(x, y, z), length(x, y, z), 3, 2) \
  ROW("rnorm3d", F(rnorm3d)(x, y, z), 1 / length(x, y, z), 2, 1) \
  ROW("norm4d", F(norm4d)(x, y, z, n), length(x, y, z, n), 3, 2) \
  ROW("rnorm4d", F(rnorm4d)(x, y, z, n), 1 / length(x, y, z, n), 2, 1) \
  ROW("norm", F(norm)(3, &in[own].x), length(x, y, z), 3, 2) \
  ROW("rnorm", F(rnorm)(3, &in[own].x), 1 / length(x, y, z), 3, 2) \
  ROW("erfcx", F(erfcx)(x), scaledErfc(x), 4, 4) \
  ROW("erfinv", F(erfinv)(x), copysignl(invert(fabsl(x), 1 - fabsl(x)), x), 2, 5) \
  ROW("erfcinv", F(erfcinv)(x), erfcInverse(x), 4, 6) \
  ROW("normcdf", F(normcdf)(x), normalCdf(x), 5, 5) \
  ROW("normcdfinv", F(normcdfinv)(x), 0 - M_SQRT2l * erfcInverse(2 * x), 5, 8)
// clang-format on

#include "Inputs/accuracy.h"

int main(int argc, char **argv) {
  checkAccuracy(operands<float>(sampleSize(argc, argv)));
  checkAccuracy(operands<double>(sampleSize(argc, argv)));
}
