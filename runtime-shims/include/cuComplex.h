/* Complex arithmetic on float2 and double2, for host and device. Valid C99. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_types.h"

#include <math.h>

typedef float2 cuFloatComplex;
typedef double2 cuDoubleComplex;
typedef cuFloatComplex cuComplex;

#define __CUCLID_COMPLEX_FUNCTION __host__ __device__ static __inline__

/* `f` ends the names of the functions for `Real`, as it does in <math.h>. */
#define __CUCLID_COMPLEX(Complex, Real, f)                                     \
  __CUCLID_COMPLEX_FUNCTION Complex make_##Complex(Real re, Real im) {         \
    Complex z = {re, im};                                                      \
    return z;                                                                  \
  }                                                                            \
  __CUCLID_COMPLEX_FUNCTION Real cuCreal##f(Complex z) { return z.x; }         \
  __CUCLID_COMPLEX_FUNCTION Real cuCimag##f(Complex z) { return z.y; }         \
  __CUCLID_COMPLEX_FUNCTION Real cuCabs##f(Complex z) {                        \
    return hypot##f(z.x, z.y);                                                 \
  }                                                                            \
  __CUCLID_COMPLEX_FUNCTION Complex cuConj##f(Complex z) {                     \
    return make_##Complex(z.x, -z.y);                                          \
  }                                                                            \
  __CUCLID_COMPLEX_FUNCTION Complex cuCadd##f(Complex a, Complex b) {          \
    return make_##Complex(a.x + b.x, a.y + b.y);                               \
  }                                                                            \
  __CUCLID_COMPLEX_FUNCTION Complex cuCsub##f(Complex a, Complex b) {          \
    return make_##Complex(a.x - b.x, a.y - b.y);                               \
  }                                                                            \
  __CUCLID_COMPLEX_FUNCTION Complex cuCmul##f(Complex a, Complex b) {          \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);       \
  }                                                                            \
  __CUCLID_COMPLEX_FUNCTION Complex cuCfma##f(Complex a, Complex b,            \
                                              Complex c) {                     \
    return make_##Complex(c.x + a.x * b.x - a.y * b.y,                         \
                          c.y + a.x * b.y + a.y * b.x);                        \
  }                                                                            \
  __CUCLID_COMPLEX_FUNCTION Complex __cuclid_scale##f(Complex z, Real by) {    \
    return make_##Complex(z.x * by, z.y * by);                                 \
  }                                                                            \
  /* Both are first scaled so that b's square cannot overflow or vanish. */    \
  __CUCLID_COMPLEX_FUNCTION Complex cuCdiv##f(Complex a, Complex b) {          \
    Real scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                            \
    a = __cuclid_scale##f(a, scale);                                           \
    b = __cuclid_scale##f(b, scale);                                           \
    return __cuclid_scale##f(cuCmul##f(a, cuConj##f(b)),                       \
                             1 / (b.x * b.x + b.y * b.y));                     \
  }

__CUCLID_COMPLEX(cuFloatComplex, float, f)
__CUCLID_COMPLEX(cuDoubleComplex, double, )

__CUCLID_COMPLEX_FUNCTION cuComplex make_cuComplex(float re, float im) {
  return make_cuFloatComplex(re, im);
}
__CUCLID_COMPLEX_FUNCTION cuDoubleComplex
cuComplexFloatToDouble(cuFloatComplex z) {
  return make_cuDoubleComplex(z.x, z.y);
}
__CUCLID_COMPLEX_FUNCTION cuFloatComplex
cuComplexDoubleToFloat(cuDoubleComplex z) {
  return make_cuFloatComplex((float)z.x, (float)z.y);
}

#undef __CUCLID_COMPLEX
#undef __CUCLID_COMPLEX_FUNCTION

#endif
