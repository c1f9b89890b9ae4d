// Functions of a whole gang. The translator's Gangs/Forms.cpp lists them.

// OpenCL's own, which take at most 16 lanes.
#if CUCLID_LANES == 32
// `.lo` and `.hi` could be among a kernel's macros.
#define CUCLID_HALF(x, first)                                                  \
  __builtin_shufflevector(x, x, CUCLID_SIXTEEN(CUCLID_NTH, 1, first, 0))
#define CUCLID_MAP1(Vector, f, a)                                              \
  ({                                                                           \
    Vector cuclid_a = a;                                                       \
    CUCLID_JOIN(f(CUCLID_HALF(cuclid_a, 0)), f(CUCLID_HALF(cuclid_a, 16)));    \
  })
#define CUCLID_MAP2(Vector, f, a, b)                                           \
  ({                                                                           \
    Vector cuclid_a = a, cuclid_b = b;                                         \
    CUCLID_JOIN(f(CUCLID_HALF(cuclid_a, 0), CUCLID_HALF(cuclid_b, 0)),         \
                f(CUCLID_HALF(cuclid_a, 16), CUCLID_HALF(cuclid_b, 16)));      \
  })
#define CUCLID_MAP3(Vector, f, a, b, c)                                        \
  ({                                                                           \
    Vector cuclid_a = a, cuclid_b = b, cuclid_c = c;                           \
    CUCLID_JOIN(f(CUCLID_HALF(cuclid_a, 0), CUCLID_HALF(cuclid_b, 0),          \
                  CUCLID_HALF(cuclid_c, 0)),                                   \
                f(CUCLID_HALF(cuclid_a, 16), CUCLID_HALF(cuclid_b, 16),        \
                  CUCLID_HALF(cuclid_c, 16)));                                 \
  })
#else
#define CUCLID_MAP1(Vector, f, a) f(a)
#define CUCLID_MAP2(Vector, f, a, b) f(a, b)
#define CUCLID_MAP3(Vector, f, a, b, c) f(a, b, c)
#endif

CUCLID_SHUFFLE_SOURCES(CUCLID_GANG_INLINE, cuclid_uints, cuclid_lanes_)

#define CUCLID_LANES_SHIFTS(T, U, bits)                                        \
  CUCLID_GANG_INLINE cuclid_##U##s cuclid_lanes_shl_##U(cuclid_##U##s x,       \
                                                        cuclid_uints count) {  \
    cuclid_##U##s n = CUCLID_TO(cuclid_##U##s, count);                         \
    return n < bits ? x << n : 0;                                              \
  }                                                                            \
  CUCLID_GANG_INLINE cuclid_##U##s cuclid_lanes_shr_##U(cuclid_##U##s x,       \
                                                        cuclid_uints count) {  \
    cuclid_##U##s n = CUCLID_TO(cuclid_##U##s, count);                         \
    return n < bits ? x >> n : 0;                                              \
  }                                                                            \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_lanes_shl_##T(cuclid_##T##s x,       \
                                                        cuclid_uints count) {  \
    return CUCLID_AS(cuclid_##T##s, cuclid_lanes_shl_##U(                      \
                                        CUCLID_AS(cuclid_##U##s, x), count));  \
  }                                                                            \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_lanes_shr_##T(cuclid_##T##s x,       \
                                                        cuclid_uints count) {  \
    return x >> CUCLID_TO(cuclid_##T##s, count < bits ? count : bits - 1);     \
  }
CUCLID_LANES_SHIFTS(int, uint, 32)
CUCLID_LANES_SHIFTS(long, ulong, 64)

// Doubles divide 32-bit numbers exactly, and never trap. By zero, NVIDIA sets
// every bit; and the lowest number over -1 wraps.
#define CUCLID_LANES_DIVISIONS(T, negates)                                     \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_lanes_div_##T(cuclid_##T##s x,       \
                                                        cuclid_##T##s y) {     \
    cuclid_##T##s safe = y == 0 | negates ? 1 : y;                             \
    cuclid_##T##s quotient =                                                   \
        CUCLID_TO(cuclid_##T##s, CUCLID_TO(cuclid_doubles, x) /                \
                                     CUCLID_TO(cuclid_doubles, safe));         \
    return y == 0 ? (T) - 1 : negates ? -x : quotient;                         \
  }                                                                            \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_lanes_rem_##T(cuclid_##T##s x,       \
                                                        cuclid_##T##s y) {     \
    return y == 0 ? (T) - 1 : x - cuclid_lanes_div_##T(x, y) * y;              \
  }
CUCLID_LANES_DIVISIONS(int, y == -1)
CUCLID_LANES_DIVISIONS(uint, CUCLID_ALL(cuclid_ints, 0))

// Wide numbers are mostly indices, which fit in 32 bits.
#define CUCLID_LANES_WIDE(name, T)                                             \
  CUCLID_OUTLINED __attribute__((const)) cuclid_##T##s                         \
  cuclid_lanes_##name##_##T(cuclid_##T##s x, cuclid_##T##s y) {                \
    cuclid_##T##s result =                                                     \
        CUCLID_TO(cuclid_##T##s,                                               \
                  cuclid_lanes_##name##_uint(CUCLID_TO(cuclid_uints, x),       \
                                             CUCLID_TO(cuclid_uints, y)));     \
    CUCLID_IN_TURN(lane, CUCLID_BITS((x | y) >> 32 != 0))                      \
    CUCLID_LANE(T, result, lane) =                                             \
        cuclid_##name##_##T(CUCLID_LANE(T, x, lane), CUCLID_LANE(T, y, lane)); \
    return result;                                                             \
  }
CUCLID_LANES_WIDE(div, long)
CUCLID_LANES_WIDE(div, ulong)
CUCLID_LANES_WIDE(rem, long)
CUCLID_LANES_WIDE(rem, ulong)

CUCLID_GANG_INLINE cuclid_ints cuclid_lanes_abs_int(cuclid_ints x) {
  return x < 0 ? -x : x;
}
// PoCL's own counts one lane at a time.
CUCLID_GANG_INLINE cuclid_ints cuclid_lanes_popcount(cuclid_ints bits) {
  cuclid_uints x = CUCLID_AS(cuclid_uints, bits);
  x -= x >> 1 & 0x55555555;
  x = (x & 0x33333333) + (x >> 2 & 0x33333333);
  return CUCLID_AS(cuclid_ints,
                   ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}
CUCLID_GANG_INLINE cuclid_ints cuclid_lanes_ffs_int(cuclid_ints x) {
  return 32 - CUCLID_MAP1(cuclid_ints, clz, x & -x);
}
CUCLID_GANG_INLINE cuclid_uints cuclid_lanes_mul24_uint(cuclid_uints x,
                                                        cuclid_uints y) {
  return (x & 0xffffff) * (y & 0xffffff);
}
CUCLID_GANG_INLINE cuclid_ints cuclid_lanes_mul24_int(cuclid_ints x,
                                                      cuclid_ints y) {
  return (x << 8 >> 8) * (y << 8 >> 8);
}

CUCLID_GANG_INLINE cuclid_floats cuclid_lanes_saturate(cuclid_floats x) {
  return x > 0 ? x < 1 ? x : 1 : 0;
}
CUCLID_GANG_INLINE cuclid_floats cuclid_lanes_fast_divide(cuclid_floats x,
                                                          cuclid_floats y) {
  return x / (y > 0x1p126f | y < -0x1p126f ? y * INFINITY : y);
}
CUCLID_GANG_INLINE cuclid_floats cuclid_lanes_fast_pow(cuclid_floats x,
                                                       cuclid_floats y) {
  return CUCLID_MAP1(cuclid_floats, exp2,
                     y * CUCLID_MAP1(cuclid_floats, log2, x));
}

// Each brings its operand within range first, where a conversion is defined.
CUCLID_GANG_INLINE cuclid_ints cuclid_lanes_convert_int_sat(cuclid_floats x) {
  cuclid_floats within = x < 0x1p31f ? x > -0x1p31f ? x : -0x1p31f : 0;
  return x >= 0x1p31f ? INT_MAX : CUCLID_TO(cuclid_ints, within);
}
CUCLID_GANG_INLINE cuclid_uints cuclid_lanes_convert_uint_sat(cuclid_floats x) {
  cuclid_floats within = x > 0 & x < 0x1p32f ? x : 0;
  return x >= 0x1p32f ? UINT_MAX : CUCLID_TO(cuclid_uints, within);
}
CUCLID_GANG_INLINE cuclid_ints cuclid_lanes_double_to_int(cuclid_doubles x) {
  return CUCLID_TO(cuclid_ints,
                   x > -0x1p31 ? x < 0x1p31 ? x : 0x1p31 - 1 : -0x1p31);
}

// As half.cl's. Adding 0.5 rounds a float to the steps of a subnormal half.
CUCLID_GANG_INLINE cuclid_floats cuclid_lanes_half_to_float(cuclid_uints bits) {
  cuclid_uints size = bits & 0x7fff;
  cuclid_floats tiny =
      CUCLID_TO(cuclid_floats, CUCLID_AS(cuclid_ints, size)) * 0x1p-24f;
  cuclid_uints x = size < 0x400    ? CUCLID_AS(cuclid_uints, tiny)
                   : size < 0x7c00 ? (size << 13) + (112 << 23)
                                   : 0x7f800000;
  return CUCLID_AS(cuclid_floats,
                   size > 0x7c00 ? 0x7fffffff : x | (bits & 0x8000) << 16);
}
CUCLID_GANG_INLINE cuclid_uints cuclid_lanes_half_from_float(cuclid_floats x) {
  cuclid_uints bits = CUCLID_AS(cuclid_uints, x), size = bits & 0x7fffffff;
  cuclid_uints tiny =
      CUCLID_AS(cuclid_uints, CUCLID_AS(cuclid_floats, size) + 0.5f) & 0x7ff;
  cuclid_uints usual = (size - (112 << 23) + 0xfff + (size >> 13 & 1)) >> 13;
  cuclid_uints rounded = size < 113 << 23 ? tiny
                         : usual < 0x7c00 ? usual
                                          : 0x7c00;
  return size > 0x7f800000 ? 0x7fff : rounded | (bits >> 16 & 0x8000);
}

#define CUCLID_NEAR_ANGLE 0x1p15f
#define CUCLID_FMA(a, b, c)                                                    \
  CUCLID_MAP3(cuclid_floats, fma, a, CUCLID_ALL(cuclid_floats, b),             \
              CUCLID_ALL(cuclid_floats, c))

// PoCL's sine and cosine of floats go wrong in every lane once one is large.
CUCLID_OUTLINED cuclid_floats cuclid_far_sines(cuclid_floats x,
                                               cuclid_floats near,
                                               int quarters) {
  for (int lane = 0; lane < CUCLID_LANES; lane++) {
    float angle = CUCLID_LANE(float, x, lane);
    if (fabs(angle) > CUCLID_NEAR_ANGLE)
      CUCLID_LANE(float, near, lane) = quarters ? cos(angle) : sin(angle);
  }
  return near;
}

// The sine of x and some quarter turns, by Taylor's series about the nearest.
CUCLID_GANG_INLINE cuclid_floats cuclid_sines(cuclid_floats x, int quarters) {
  cuclid_floats shifted = CUCLID_FMA(x, M_2_PI_F, 0x1.8p23f),
                k = 0x1.8p23f - shifted;
  cuclid_floats r = CUCLID_FMA(k, 0x1.921fb6p+0f, x);
  r = CUCLID_FMA(k, -0x1.777a5cp-25f, r);
  r = CUCLID_FMA(k, -0x1.ee59dap-50f, r);
  cuclid_floats z = r * r;
  cuclid_floats odd =
      r +
      r * z *
          (-1.f / 6 + z * (1.f / 120 + z * (-1.f / 5040 + z * (1.f / 362880))));
  cuclid_floats even =
      1 + z * (-0.5f +
               z * (1.f / 24 + z * (-1.f / 720 +
                                    z * (1.f / 40320 + z * (-1.f / 3628800)))));
  cuclid_ints turn = CUCLID_AS(cuclid_ints, shifted) + quarters;
  cuclid_floats y = (turn & 1) != 0 ? even : x == 0 ? x : odd;
  y = (turn & 2) != 0 ? -y : y;
  return CUCLID_BITS(x > CUCLID_NEAR_ANGLE | x < -CUCLID_NEAR_ANGLE)
             ? cuclid_far_sines(x, y, quarters)
             : y;
}

#define CUCLID_SINES(name, quarters)                                           \
  CUCLID_GANG_INLINE __attribute__((overloadable)) cuclid_floats               \
  cuclid_lanes_##name(cuclid_floats x) {                                       \
    return cuclid_sines(x, quarters);                                          \
  }                                                                            \
  CUCLID_GANG_INLINE __attribute__((overloadable)) cuclid_doubles              \
  cuclid_lanes_##name(cuclid_doubles x) {                                      \
    return CUCLID_MAP1(cuclid_doubles, name, x);                               \
  }
CUCLID_SINES(sin, 0)
CUCLID_SINES(cos, 1)

// Squares are products, and other powers of positive floats go through doubles.
#define CUCLID_POWERS(T, usual, value)                                         \
  CUCLID_OUTLINED __attribute__((const)) cuclid_##T##s cuclid_powers_##T(      \
      cuclid_##T##s x, cuclid_##T##s y) {                                      \
    cuclid_##T##s result = value;                                              \
    CUCLID_IN_TURN(lane, CUCLID_EVERY_LANE & ~(usual))                         \
    CUCLID_LANE(T, result, lane) =                                             \
        pow(CUCLID_LANE(T, x, lane), CUCLID_LANE(T, y, lane));                 \
    return result;                                                             \
  }                                                                            \
  CUCLID_GANG_INLINE __attribute__((overloadable)) cuclid_##T##s               \
  cuclid_lanes_pow(cuclid_##T##s x, cuclid_##T##s y) {                         \
    return CUCLID_BITS(y != 2) ? cuclid_powers_##T(x, y) : x * x;              \
  }
CUCLID_POWERS(
    float, CUCLID_BITS(x > 0 & x<INFINITY & y> - INFINITY & y < INFINITY),
    CUCLID_TO(cuclid_floats,
              CUCLID_MAP1(cuclid_doubles, exp2,
                          CUCLID_TO(cuclid_doubles, y) *
                              CUCLID_MAP1(cuclid_doubles, log2,
                                          CUCLID_TO(cuclid_doubles, x)))))
CUCLID_POWERS(double, 0, 0)
