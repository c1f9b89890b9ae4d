// Bessel functions: J and Y of whole orders, and I of orders 0 and 1.
//
// Orders 0 and 1 are computed by the power series near the origin and by the
// asymptotic expansion far from it. In between, J and Y are Taylor series about
// the nearest zero, so that they stay accurate where they vanish.
//
// The large pieces are `__noinline__`: NVIDIA's driver would inline them at
// every use, and take long to compile the result.
#ifndef CUCLID_DEVICE_BESSEL_H
#define CUCLID_DEVICE_BESSEL_H

#include "precision.h"
#include "wide.h"

#include <math.h>

namespace __cuclid {

/// A zero of order 0 or 1, and what the other order is worth there.
template <class T> struct BesselZero {
  T x, x_low, other;
};

template <class T>
constexpr BesselZero<T> bessel_zero(double x, double x_low, double other) {
  return {T(x), low_part<T>(x, x_low), T(other)};
}

/// For 0.5 <= x < 15.5 (Y) and 1.6 <= x < 15.5 (J).
template <class T> __device__ T bessel_near_zero(bool is_y, int order, T x) {
  // J's, then Y's. The orders alternate, from 0.
  constexpr int first_y = 9;
  static constexpr BesselZero<T> zeros[] = {
      bessel_zero<T>(2.404825557695773, -1.1767e-16, 0.5191474972894667),
      bessel_zero<T>(3.8317059702075125, -1.5269e-16, -0.402759395702553),
      bessel_zero<T>(5.520078110286311, 8.0886e-17, -0.34026480655836816),
      bessel_zero<T>(7.015586669815619, -9.4142e-17, 0.30011575252613254),
      bessel_zero<T>(8.653727912911013, -2.9281e-16, 0.27145229992838193),
      bessel_zero<T>(10.173468135062722, 4.4822e-16, -0.2497048770578432),
      bessel_zero<T>(11.791534439014281, 2.813e-16, -0.23245983136472478),
      bessel_zero<T>(13.323691936314223, 2.6004e-16, 0.21835940724787295),
      bessel_zero<T>(14.930917708487787, -7.0705e-16, 0.20654643307799603),
      bessel_zero<T>(0.8935769662791675, 2.6596e-17, -0.8794208024971948),
      bessel_zero<T>(2.197141326031017, -4.826e-17, 0.5207864124022675),
      bessel_zero<T>(3.957678419314858, -1.0764e-16, 0.40254267177502423),
      bessel_zero<T>(5.429681040794135, 4.1625e-16, -0.3403180455234406),
      bessel_zero<T>(7.086051060301773, -8.8353e-17, -0.3000976149104752),
      bessel_zero<T>(8.596005868331169, 2.8416e-16, 0.27145987731153354),
      bessel_zero<T>(10.222345043496418, -7.9674e-16, 0.2497012375146848),
      bessel_zero<T>(11.749154830839881, 2.9466e-17, -0.23246176601703875),
      bessel_zero<T>(13.361097473872764, -6.6261e-16, -0.21835829659767134),
      bessel_zero<T>(14.897442128336726, -6.0721e-16, 0.2065471103565926),
  };
  int first = is_y ? first_y : 0;
  int index = is_y ? int((x + 0.17f) / 1.57f) : int((x - 1.5f) / 1.57f);
  BesselZero<T> zero = zeros[first + index];
  T h = (x - zero.x) - zero.x_low, ratio = h / zero.x;

  // The terms of orders 0 and 1, from u' = -v and x v' = x u - v.
  T u = index % 2 ? zero.other : 0, v = index % 2 ? 0 : zero.other;
  T earlier_u = 0, start = order ? v : u;
  Wide<T> sum = {start, 0};
  constexpr T tolerance = unit_roundoff<T>() / 8;
  for (int k = 1; fabs(u) + fabs(v) > tolerance * fabs(sum.high); k++) {
    T next_v = h * (u + ratio * earlier_u) / k - ratio * v;
    earlier_u = u;
    u = -h * v / k;
    v = next_v;
    sum = wide_sum<T>(sum, {order ? v : u, 0});
  }
  return sum.high + sum.low;
}

/// The power series of J, and the one that Y adds to its logarithmic part.
template <class T> __device__ T bessel_near_origin(bool is_y, int order, T x) {
  constexpr T two_over_pi = 0.6366197723675814;
  constexpr T gamma_less_log_2 = -0.11593151565841245;
  T term = order ? x / 2 : 1, j = term;
  T harmonic = order * 0.5f, weighted = harmonic * term;
  for (int k = 1; k <= 11; k++) {
    term *= -x * x / (4 * k * (k + order));
    harmonic += (T(1) / k + T(1) / (k + order)) / 2;
    j += term;
    weighted += harmonic * term;
  }
  if (!is_y)
    return j;
  T regular = two_over_pi * ((log(x) + gamma_less_log_2) * j - weighted);
  return order ? regular - two_over_pi / x : regular;
}

/// The ratio of term k of the asymptotic expansions to the one before it.
template <class T> __device__ T bessel_asymptotic_ratio(int order, int k, T x) {
  return (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
}

template <class T> __device__ T bessel_far(bool is_y, int order, T x) {
  constexpr T one_over_root_pi = 0.5641895835477563;
  T term = 1, even = 1, odd = 0;
  for (int k = 1; k < 28; k += 2) {
    term *= bessel_asymptotic_ratio(order, k, x);
    odd += term;
    term *= -bessel_asymptotic_ratio(order, k + 1, x);
    even += term;
  }
  // The cosine and sine of x - pi/4, times sqrt(2). Each of order 1 and Y lags
  // by a further quarter turn.
  T cosine = cos(x) + sin(x), sine = sin(x) - cos(x);
  int lag = order + is_y;
  T wave = lag == 1 ? even * sine + odd * cosine : even * cosine - odd * sine;
  return (lag == 2 ? -wave : wave) * one_over_root_pi / sqrt(x);
}

/// Order 0 or 1, for x >= 0.
template <class T>
__device__ __noinline__ T bessel_low_order(bool is_y, int order, T x) {
  if (x < (is_y ? 0.5f : 1.6f))
    return bessel_near_origin(is_y, order, x);
  if (x < 15.5f)
    return bessel_near_zero(is_y, order, x);
  return isinf(x) ? 0 : bessel_far(is_y, order, x);
}

/// The upward recurrence, which is stable for Y, and for J while n <= x.
template <class T>
__device__ __noinline__ T bessel_upward(bool is_y, int n, T x) {
  T value = bessel_low_order(is_y, n > 0, x);
  T below = n > 1 ? bessel_low_order(is_y, 0, x) : 0;
  for (int k = 1; k < n && !isinf(value); k++) {
    T above = fma(2 * T(k) / x, value, -below);
    below = value;
    value = above;
  }
  return value;
}

/// J for n > x: the ratios between orders are stable downward, from an order
/// high enough that the first guess is forgotten.
template <class T> __device__ __noinline__ T bessel_j_downward(int n, T x) {
  int turning = int(x);
  T ratio = 0, product = 1;
  for (long k = n + 20L + int(8 * cbrt(x)); k > turning && product != 0; k--) {
    ratio = x / fma(-x, ratio, 2 * T(k));
    if (k <= n)
      product *= ratio;
  }
  return product * bessel_upward(false, turning, x);
}

template <class T> __device__ T bessel_j(int n, T x) {
  if (n < 0)
    return NAN;
  T size = fabs(x);
  T value = n > 1 && n > size ? bessel_j_downward(n, size)
                              : bessel_upward(false, n, size);
  return n % 2 && signbit(x) ? -value : value;
}

template <class T> __device__ T bessel_y(int n, T x) {
  if (n < 0 || x < 0)
    return NAN;
  return x == 0 ? -INFINITY : bessel_upward(true, n, x);
}

/// I of order 0 or 1, for x >= 0.
template <class T> __device__ __noinline__ T bessel_i(int order, T x) {
  constexpr T one_over_root_2_pi = 0.3989422804014327;
  if (x < 20) {
    Wide<T> term = {1, 0}, sum = term, step = wide_square(x / 2);
    constexpr T tolerance = unit_roundoff<T>() / 8;
    for (int k = 1; term.high > tolerance * sum.high; k++) {
      term = wide_quotient(wide_product(term, step), T(k * (k + order)));
      sum = wide_sum(sum, term);
    }
    return (sum.high + sum.low) * (order ? x / 2 : 1);
  }
  T series = 1;
  for (int k = 28; k > 0; k--)
    series = fma(-bessel_asymptotic_ratio(order, k, x), series, T(1));
  T scaled = series * one_over_root_2_pi / sqrt(x);
  // The result outlasts exp(x) by a little before it overflows.
  constexpr T exp_8 = 2980.9579870417283;
  return isinf(x) ? x : exp(x - 8) * (scaled * exp_8);
}

} // namespace __cuclid

#define __CUCLID_BESSEL(T, f)                                                  \
  __device__ inline T j0##f(T x) { return __cuclid::bessel_j(0, x); }          \
  __device__ inline T j1##f(T x) { return __cuclid::bessel_j(1, x); }          \
  __device__ inline T jn##f(int n, T x) { return __cuclid::bessel_j(n, x); }   \
  __device__ inline T y0##f(T x) { return __cuclid::bessel_y(0, x); }          \
  __device__ inline T y1##f(T x) { return __cuclid::bessel_y(1, x); }          \
  __device__ inline T yn##f(int n, T x) { return __cuclid::bessel_y(n, x); }   \
  __device__ inline T cyl_bessel_i0##f(T x) {                                  \
    return __cuclid::bessel_i(0, fabs(x));                                     \
  }                                                                            \
  __device__ inline T cyl_bessel_i1##f(T x) {                                  \
    return copysign(__cuclid::bessel_i(1, fabs(x)), x);                        \
  }

__CUCLID_BESSEL(double, )
__CUCLID_BESSEL(float, )
__CUCLID_BESSEL(float, f)

#endif
