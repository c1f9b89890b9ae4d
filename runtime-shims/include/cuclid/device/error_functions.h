// The relatives of erf that CUDA adds to <cmath>. Host code has them too.
#ifndef CUCLID_DEVICE_ERROR_FUNCTIONS_H
#define CUCLID_DEVICE_ERROR_FUNCTIONS_H

#include "precision.h"

#include <math.h>

namespace __cuclid {

/// (1 + 2x) erfcx(x) - 1 for x >= 0, given q = (x - 3) / (x + 3).
__CUCLID_BOTH float erfcx_excess(float q) {
  return polynomial(q, {8.007455e-05f, -9.253769e-05f, -0.0007340821f,
                        0.0018750603f, 0.0025067786f, -0.02376356f, 0.0683132f,
                        -0.11927528f, 0.12964472f, -0.047562156f, -0.1356211f,
                        0.25300807f});
}
__CUCLID_BOTH double erfcx_excess(double q) {
  return polynomial(
      q,
      {-2.5208846559132343e-11, 8.373239801913565e-10,   1.1435382719942424e-09,
       -8.205287217548862e-09,  -1.3744637271614611e-08, 4.1031674722876435e-08,
       1.0252159854733823e-07,  -1.4042772727671948e-07, -6.172971639709339e-07,
       3.5571413343395913e-07,  3.4728430145951554e-06,  -7.307985940695724e-07,
       -2.010075903780886e-05,  4.949184182276066e-06,   0.00012509940933306624,
       -0.00010515971612176149, -0.0007798322831260387,  0.0018886903443894542,
       0.0025293918173706497,   -0.023770514917107986,   0.06830802734389313,
       -0.11927366341538978,    0.12964515870276316,     -0.04756229435344912,
       -0.1356211061245812,     0.25300805826972966});
}

template <class T> __CUCLID_BOTH T erfcx_of_positive(T x) {
  T q = isinf(x) ? 1 : fma(T(2), x / (x + 3), T(-1));
  return fma(erfcx_excess(q), T(0.5f), T(0.5f)) / (x + 0.5f);
}

template <class T> __CUCLID_BOTH T scaled_erfc(T x) {
  T mirrored = erfcx_of_positive(fabs(x));
  if (!(x < 0))
    return mirrored;
  // 2 exp(x^2) - erfcx(-x), where exp would magnify the rounding of x^2.
  T square = x * x;
  if (square < 1)
    return 2 * expm1(square) + (2 - mirrored);
  T twice = 2 * exp(square);
  return isinf(twice) ? twice
                      : twice + fma(twice, fma(x, x, -square), -mirrored);
}

template <class T> __CUCLID_BOTH T normal_cdf(T x) {
  T z = x * T(-0.7071067811865476);
  if (!(z > 0.5f && z < 30))
    return erfc(z) / 2;
  // In the tail erfc would magnify the rounding of z, and exp that of x^2.
  T square = x * x, scaled = erfcx_of_positive(z);
  scaled = fma(scaled, fma(x, x, -square) / -2, scaled);
  return scaled / 2 * exp(square / -2);
}

/// (erfinv(x) / x - sqrt(pi) / 2) / w, given w = -log(1 - x^2), for |x| <= 0.9.
__CUCLID_BOTH float erfinv_tail(float w) {
  return polynomial(w, {-2.7622452e-06f, 5.5177126e-05f, -0.00013523865f,
                        -0.0023323365f, 0.01154895f, 0.23201367f});
}
__CUCLID_BOTH double erfinv_tail(double w) {
  return polynomial(w, {-1.598039104759326e-12, 1.8644748698809804e-11,
                        -2.9074817011813898e-11, -5.069413089756446e-10,
                        7.382433763683862e-10, 2.2804084614494558e-08,
                        -3.7300089992508634e-08, -1.0125527554703818e-06,
                        2.019988420103583e-06, 4.66114404968531e-05,
                        -0.00012804329427719302, -0.0023351016416083923,
                        0.011549342038270724, 0.2320136665346545});
}

/// erfinv(x) for |x| <= 0.9, given 1 - x^2.
template <class T> __CUCLID_BOTH T erfinv_near_0(T x, T complement) {
  constexpr T slope = 0.886226925452758;
  constexpr T slope_low =
      low_part<T>(0.886226925452758, -3.8332932499128993e-17);
  T w = -log(complement);
  return x == 0 ? x : fma(x, slope, x * fma(w, erfinv_tail(w), slope_low));
}

/// erfcinv(q) for q <= 0.1: Halley's method on log(erfc(y)) = log(q), which
/// neither underflows nor bends much.
template <class T> __CUCLID_BOTH T erfcinv_near_0(T q) {
  constexpr T two_over_root_pi = 1.1283791670955126;
  T w = -log(q);
  if (isinf(w))
    return w;
  T y = sqrt(w - log(3.14159265f * w - 0.5f) / 2); // Within 1%.
  for (int step = 0; step < 2; step++) {
    T scaled = erfcx_of_positive(y);
    T excess = fma(-y, y, w) + log(scaled), slope = two_over_root_pi / scaled;
    y += excess / (slope + excess * (slope / 2 - y));
  }
  return y;
}

template <class T> __CUCLID_BOTH T inverse_erf(T x) {
  if (fabs(x) <= 0.9f)
    return erfinv_near_0(x, fma(-x, x, T(1)));
  return copysign(erfcinv_near_0(1 - fabs(x)), x);
}

template <class T> __CUCLID_BOTH T inverse_erfc(T q) {
  if (fabs(1 - q) <= 0.9f)
    return erfinv_near_0(1 - q, q * (2 - q));
  return copysign(erfcinv_near_0(q < 1 ? q : 2 - q), 1 - q);
}

template <class T> __CUCLID_BOTH T inverse_normal_cdf(T p) {
  constexpr T root_2 = 1.4142135623730951;
  return fma(-root_2, inverse_erfc(2 * p), T(0));
}

} // namespace __cuclid

#ifdef __CUDA__
__device__ inline float erfcf(float x) {
  constexpr float log_2_high = 0.693145751953125f, log_2_low = 1.4286068e-06f;
  float size = fabsf(x) > 11 ? 11 : fabsf(x); // Beyond, the tail is 0.
  // exp(-x^2) = 2^-halvings (1 + expm1(rest)), with no rounding in x^2.
  float halvings = rintf(size * size / log_2_high);
  float rest =
      fmaf(halvings, log_2_low, fmaf(-size, size, halvings * log_2_high));
  float scaled = __cuclid::erfcx_of_positive(size);
  float tail = ldexpf(fmaf(scaled, expm1f(rest), scaled), -(int)halvings);
  return size < 0.5f ? 1 - erff(x) : x < 0 ? 2 - tail : tail;
}
__device__ inline float erfc(float x) { return erfcf(x); }
#endif

__CUCLID_FLOATING(erfcx, __cuclid::scaled_erfc)
__CUCLID_FLOATING(erfinv, __cuclid::inverse_erf)
__CUCLID_FLOATING(erfcinv, __cuclid::inverse_erfc)
__CUCLID_FLOATING(normcdf, __cuclid::normal_cdf)
__CUCLID_FLOATING(normcdfinv, __cuclid::inverse_normal_cdf)

#endif
