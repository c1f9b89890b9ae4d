// The elementary functions that CUDA adds to <cmath>. Host code has them too.
#ifndef CUCLID_DEVICE_ELEMENTARY_MATH_H
#define CUCLID_DEVICE_ELEMENTARY_MATH_H

#include "precision.h"

#include <math.h>

namespace __cuclid {

/// (sin(pi r) / r - pi) / r^2, given r^2, for |r| <= 1/4.
__CUCLID_BOTH float sin_pi_tail(float square) {
  return polynomial(square, {-0.59161174f, 2.549985f, -5.167712f});
}
__CUCLID_BOTH double sin_pi_tail(double square) {
  return polynomial(square, {-2.1742067342478005e-05, 0.0004662879326147481,
                             -0.0073704303122948235, 0.08214588659727676,
                             -0.5992645293206478, 2.550164039877345,
                             -5.16771278004997});
}

/// (cos(pi r) - 1) / r^2, likewise.
__CUCLID_BOTH float cos_pi_tail(float square) {
  return polynomial(square, {0.23212542f, -1.3351378f, 4.0587106f, -4.934802f});
}
__CUCLID_BOTH double cos_pi_tail(double square) {
  return polynomial(square, {-0.00010370082971594627, 0.001929493874894941,
                             -0.025806887964701878, 0.23533063028399223,
                             -1.3352627688538095, 4.058712126416765,
                             -4.934802200544679});
}

/// sin(pi x + quarter_turns pi / 2). An exact zero comes out positive.
template <class T> __CUCLID_BOTH T sin_pi_turned(T x, int quarter_turns) {
  constexpr T pi = 3.141592653589793;
  constexpr T pi_low = low_part<T>(3.141592653589793, 1.2246467991473532e-16);
  if (!isfinite(x))
    return x - x;
  T turn = x - 2 * rint(x / 2);
  T quarters = rint(2 * turn);
  T r = turn - quarters / 2, square = r * r;
  int quadrant = (int)quarters + quarter_turns;
  T value = quadrant & 1
                ? fma(square, cos_pi_tail(square), T(1))
                : fma(r, pi, r * fma(square, sin_pi_tail(square), pi_low));
  return quadrant & 2 ? 0 - value : value;
}

template <class T> __CUCLID_BOTH T sin_pi(T x) {
  T value = sin_pi_turned(x, 0);
  return value == 0 ? x * 0 : value;
}

template <class T> __CUCLID_BOTH T cos_pi(T x) { return sin_pi_turned(x, 1); }

template <class T> __CUCLID_BOTH T reciprocal_cbrt(T x) {
  T r = 1 / cbrt(x);
  if (x == 0 || isinf(x))
    return r;
  // One Newton step, on 1 - x r^3 computed without cancellation.
  T square = r * r, rest = x * r;
  T residual = fma(-rest, square, T(1)) - rest * fma(r, r, -square) -
               fma(x, r, -rest) * square;
  return fma(r, residual / 3, r);
}

} // namespace __cuclid

// Newer C libraries have some of these names, and then keep the host's side.
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 41
#define __CUCLID_UNLESS_GLIBC_41 __CUCLID_DEVICE_SIDE
#else
#define __CUCLID_UNLESS_GLIBC_41 __CUCLID_BOTH_SIDES
#endif
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 42
#define __CUCLID_UNLESS_GLIBC_42 __CUCLID_DEVICE_SIDE
#else
#define __CUCLID_UNLESS_GLIBC_42 __CUCLID_BOTH_SIDES
#endif
#define __CUCLID_BOTH_SIDES(...) __CUCLID_BOTH __VA_ARGS__
#ifdef __CUDA__
#define __CUCLID_DEVICE_SIDE(...) __device__ inline __VA_ARGS__
#else
#define __CUCLID_DEVICE_SIDE(...)
#endif

// clang-format off
__CUCLID_UNLESS_GLIBC_41(double sinpi(double x) { return __cuclid::sin_pi(x); })
__CUCLID_UNLESS_GLIBC_41(float sinpif(float x) { return __cuclid::sin_pi(x); })
__CUCLID_UNLESS_GLIBC_41(double cospi(double x) { return __cuclid::cos_pi(x); })
__CUCLID_UNLESS_GLIBC_41(float cospif(float x) { return __cuclid::cos_pi(x); })
__CUCLID_UNLESS_GLIBC_42(__CUCLID_BUILTIN("rsqrt") double rsqrt(double x) { return 1 / sqrt(x); })
__CUCLID_UNLESS_GLIBC_42(__CUCLID_BUILTIN("rsqrt") float rsqrtf(float x) { return 1 / sqrtf(x); })
// clang-format on

__CUCLID_BOTH float sinpi(float x) { return __cuclid::sin_pi(x); }
__CUCLID_BOTH float cospi(float x) { return __cuclid::cos_pi(x); }
__CUCLID_BOTH __CUCLID_BUILTIN("rsqrt") float rsqrt(float x) {
  return rsqrtf(x);
}
__CUCLID_FLOATING(rcbrt, __cuclid::reciprocal_cbrt)

__CUCLID_BOTH void sincospi(double x, double *sine, double *cosine) {
  *sine = sinpi(x);
  *cosine = cospi(x);
}
__CUCLID_BOTH void sincospif(float x, float *sine, float *cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
__CUCLID_BOTH void sincospi(float x, float *sine, float *cosine) {
  sincospif(x, sine, cosine);
}

// Overloads for float of functions that the C library has only by suffix.
__CUCLID_BOTH void sincos(float x, float *sine, float *cosine) {
  sincosf(x, sine, cosine);
}
inline float exp10(float x) { return exp10f(x); }
inline float j0(float x) { return j0f(x); }
inline float j1(float x) { return j1f(x); }
inline float jn(int n, float x) { return jnf(n, x); }
inline float y0(float x) { return y0f(x); }
inline float y1(float x) { return y1f(x); }
inline float yn(int n, float x) { return ynf(n, x); }

#endif
