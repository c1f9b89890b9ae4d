// The operations of rounding.cl for the type CUCLID_REAL.

#define T CUCLID_REAL

#ifdef CUCLID_NATIVE

#define CUCLID_IN CUCLID_PTX_REGISTER
#define CUCLID_PTX(op, rounding, operands, inputs)                             \
  __asm__(op rounding CUCLID_PTX_TYPE " %0, " operands ";"                     \
          : "=" CUCLID_PTX_REGISTER(result)                                    \
          : CUCLID_INPUTS_##inputs)
#define CUCLID_INPUTS_1 CUCLID_IN(x)
#define CUCLID_INPUTS_2 CUCLID_IN(x), CUCLID_IN(y)
#define CUCLID_INPUTS_3 CUCLID_IN(x), CUCLID_IN(y), CUCLID_IN(z)

// The mode is a constant, so one instruction remains.
#define CUCLID_ROUNDED(op, parameters, operands, inputs)                       \
  static inline T CUCLID_TYPED(op) parameters {                                \
    T result;                                                                  \
    if (mode == CUCLID_TO_NEAREST)                                             \
      CUCLID_PTX(#op, ".rn", operands, inputs);                                \
    else if (mode == CUCLID_TOWARD_ZERO)                                       \
      CUCLID_PTX(#op, ".rz", operands, inputs);                                \
    else if (mode == CUCLID_UPWARD)                                            \
      CUCLID_PTX(#op, ".rp", operands, inputs);                                \
    else                                                                       \
      CUCLID_PTX(#op, ".rm", operands, inputs);                                \
    return result;                                                             \
  }

CUCLID_ROUNDED(add, (T x, T y, int mode), "%1, %2", 2)
CUCLID_ROUNDED(mul, (T x, T y, int mode), "%1, %2", 2)
CUCLID_ROUNDED(div, (T x, T y, int mode), "%1, %2", 2)
CUCLID_ROUNDED(sqrt, (T x, int mode), "%1", 1)
CUCLID_ROUNDED(fma, (T x, T y, T z, int mode), "%1, %2, %3", 3)

// For the functions whose fusions are all spelt out. The driver cannot see
// through our division, so we look for a power of two ourselves.
static inline T CUCLID_TYPED(quotient)(T x, T y) {
  return CUCLID_TYPED(div)(x, y, CUCLID_TO_NEAREST);
}
static inline T CUCLID_TYPED(over_constant)(T x, T y) {
  return (float)y == y && (as_uint((float)y) & 0x7fffff) == 0 &&
                 fabs(y) > 0x1p-60f && fabs(y) < 0x1p60f
             ? CUCLID_TYPED(mul)(x, 1 / y, CUCLID_TO_NEAREST)
             : CUCLID_TYPED(quotient)(x, y);
}

#else

// Each operation rounds to nearest, and then finds the sign of what that lost.
// The operands are scaled to about 1 first, so that this cannot underflow.

// Steps from `nearest` if the mode wants the other neighbour. `lost` has the
// sign of exact - nearest; it is NaN if an operand was not finite.
static inline T CUCLID_TYPED(step)(T nearest, T lost, int mode) {
  bool up =
      mode == CUCLID_UPWARD || (mode == CUCLID_TOWARD_ZERO && nearest < 0);
  bool down =
      mode == CUCLID_DOWNWARD || (mode == CUCLID_TOWARD_ZERO && nearest > 0);
  if ((up && lost > 0) || (down && lost < 0))
    return copysign(nextafter(nearest, lost * INFINITY), nearest);
  return nearest;
}

// Hides a value from the optimiser, which could fuse a product into a sum.
static inline T CUCLID_TYPED(opaque)(T x) {
  volatile T copy = x;
  return copy;
}

// x + y - sum exactly, where `sum` is x + y rounded to nearest.
static inline T CUCLID_TYPED(lost_in_sum)(T x, T y, T sum) {
  return fabs(x) > fabs(y) ? (x - sum) + y : (y - sum) + x;
}

// A sum that cancels exactly is -0 when rounding down, and +0 otherwise.
static inline T CUCLID_TYPED(add)(T x, T y, int mode) {
  x = CUCLID_TYPED(opaque)(x);
  y = CUCLID_TYPED(opaque)(y);
  T sum = x + y;
  if (mode == CUCLID_DOWNWARD && sum == 0)
    return signbit(x) || signbit(y) ? -(T)0 : 0;
  return CUCLID_TYPED(step)(sum, CUCLID_TYPED(lost_in_sum)(x, y, sum), mode);
}

static inline T CUCLID_TYPED(mul)(T x, T y, int mode) {
  T product = CUCLID_TYPED(opaque)(x * y);
  if (mode == CUCLID_TO_NEAREST)
    return product;
  int x_scale, y_scale;
  x = frexp(x, &x_scale);
  y = frexp(y, &y_scale);
  T lost = fma(x, y, -ldexp(product, -x_scale - y_scale));
  return CUCLID_TYPED(step)(product, lost, mode);
}

static inline T CUCLID_TYPED(div)(T x, T y, int mode) {
  T quotient = x / y;
  if (mode == CUCLID_TO_NEAREST)
    return quotient;
  int x_scale, y_scale;
  x = frexp(x, &x_scale);
  y = frexp(y, &y_scale);
  T lost = y * fma(-ldexp(quotient, y_scale - x_scale), y, x);
  return CUCLID_TYPED(step)(quotient, lost, mode);
}

static inline T CUCLID_TYPED(sqrt)(T x, int mode) {
  T root = sqrt(x);
  if (mode == CUCLID_TO_NEAREST)
    return root;
  int scale;
  T scaled = frexp(root, &scale);
  T lost = fma(-scaled, scaled, ldexp(x, -2 * scale));
  return CUCLID_TYPED(step)(root, lost, mode);
}

// The sign of x * y + z - nearest, for finite operands and x * y != 0.
static inline T CUCLID_TYPED(lost_in_fma)(T x, T y, T z, T nearest) {
  int x_scale, y_scale, z_scale;
  x = frexp(x, &x_scale);
  y = frexp(y, &y_scale);
  z = frexp(z, &z_scale);
  int scale = x_scale + y_scale, gap = z_scale - scale;
  if (z != 0 && gap > CUCLID_DIGITS + 2)
    return x * y; // The product did not change z.
  // Far enough below the product, only the sign of z matters.
  z = ldexp(z, max(gap, -3 * CUCLID_DIGITS));
  nearest = ldexp(nearest, -scale);
  T unbounded = fma(x, y, z);
  if (unbounded != nearest)
    return unbounded - nearest; // It overflowed, or is subnormal.

  // Boldo and Muller's exact error of a fused multiply-add.
  T high = CUCLID_TYPED(opaque)(x * y), low = fma(x, y, -high);
  T small = z + low, large = high + small;
  return (large - nearest) + CUCLID_TYPED(lost_in_sum)(high, small, large) +
         CUCLID_TYPED(lost_in_sum)(z, low, small);
}

static inline T CUCLID_TYPED(fma)(T x, T y, T z, int mode) {
  T nearest = fma(x, y, z);
  if (mode == CUCLID_TO_NEAREST || !isfinite(x) || !isfinite(y) || !isfinite(z))
    return nearest;
  if (x == 0 || y == 0)
    return CUCLID_TYPED(add)(x * y, z, mode);
  T lost = CUCLID_TYPED(lost_in_fma)(x, y, z, nearest);
  if (mode == CUCLID_DOWNWARD && nearest == 0 && lost == 0)
    return -(T)0;
  return CUCLID_TYPED(step)(nearest, lost, mode);
}

#endif

#undef T
#undef CUCLID_REAL
#undef CUCLID_TYPED
#undef CUCLID_DIGITS
#undef CUCLID_PTX_REGISTER
#undef CUCLID_PTX_TYPE
