// pow for NVIDIA, whose own is slow, and for floats inexact where the result is
// far from 1. Squares are common, so they have a way of their own.

static __attribute__((noinline, const)) float cuclid_rare_pow(float x,
                                                              float y) {
  float result = pow(x, y);
  return isnormal(result) && fabs(native_log2(fabs(result))) > 48
             ? copysign((float)exp2(y * log2((double)fabs(x))), result)
             : result;
}

// log2(x) as the sum of two floats, for a positive, normal x = 2^whole (1 + f).
// The polynomial interpolates the tail of 2 atanh(s) / log 2 at Chebyshev
// nodes.
static inline float2 cuclid_split_log2(float x) {
  const float c = 0x1.715476p+1f, c_low = 0x1.4ae0cp-25f;
  int whole = (int)(as_uint(x) - as_uint(M_SQRT1_2_F)) >> 23;
  float f = as_float(as_uint(x) - ((uint)whole << 23)) - 1;
  float inverse = native_recip(f + 2), s = fma(f, inverse, 0.0f), z = s * s;
  float s_low = inverse * fma(-s, f, fma(-2.0f, s, f));
  float tail = fma(fma(fma(0x1.58b3a4p-2f, z, 0x1.a5c91cp-2f), z, 0x1.2777p-1f),
                   z, 0x1.ec709ep-1f);
  float high = fma(s, c, (float)whole), low = fma(s, c, whole - high);
  low = fma(s, fma(tail, z, c_low), fma(s_low, fma(z, c, c), low));
  float sum = high + low;
  return (float2)(sum, low - (sum - high));
}

// The polynomial likewise interpolates (2^g - 1) / g, for g within 1/2 of 0.
CUCLID_OVERLOAD(float) cuclid_pow(float x, float y) {
  if (y == 2)
    return fma(x, x, 0.0f);
  float2 logarithm = cuclid_split_log2(x);
  float whole = rint(y * logarithm.x),
        g = fma(y, logarithm.y, fma(y, logarithm.x, -whole));
  if (!(x >= FLT_MIN && x <= FLT_MAX && fabs(whole) < 96))
    return cuclid_rare_pow(x, y);
  float p = fma(fma(0x1.44172p-13f, g, 0x1.5f0a3p-10f), g, 0x1.3b2a5p-7f);
  p = fma(fma(fma(p, g, 0x1.c6af6ap-5f), g, 0x1.ebfbep-3f), g, 0x1.62e43p-1f);
  return as_float(as_uint(fma(p, g, 1.0f)) + ((uint)(int)whole << 23));
}

CUCLID_BINARY(double, cuclid_pow, y == 2 ? fma(x, x, 0.0) : pow(x, y))
CUCLID_WIDTHS(CUCLID_BINARY, float, cuclid_pow, pow(x, y))
CUCLID_WIDTHS(CUCLID_BINARY, double, cuclid_pow, pow(x, y))
#undef pow
#define pow cuclid_pow
