// Operations that name their rounding mode, by the host's hardware in that
// mode.
#ifndef CUCLID_REFERENCE_ROUNDING_H
#define CUCLID_REFERENCE_ROUNDING_H

#include "../device/rounding.h"
#include "math.h"

namespace __cuclid_reference {

// The operands are volatile, to keep the operation between the two switches.
#define __CUCLID_IN_MODE(T, Mode, Value)                                       \
  int usual = cuclid_ref_set_rounding(Mode);                                   \
  volatile T result = Value;                                                   \
  cuclid_ref_set_rounding(usual);                                              \
  return result;

#define __CUCLID_OPERATIONS(T)                                                 \
  __CUCLID_MEANS T cuclid_add_##T(volatile T x, T y, int mode){                \
      __CUCLID_IN_MODE(T, mode, x + y)} __CUCLID_MEANS T                       \
      cuclid_mul_##T(volatile T x, T y, int mode){__CUCLID_IN_MODE(            \
          T, mode, x * y)} __CUCLID_MEANS T cuclid_div_##T(volatile T x, T y,  \
                                                           int mode){          \
          __CUCLID_IN_MODE(T, mode, x / y)} __CUCLID_MEANS T                   \
          cuclid_sqrt_##T(volatile T x, int mode){__CUCLID_IN_MODE(            \
              T, mode, sqrt(x))} __CUCLID_MEANS T cuclid_fma_##T(volatile T x, \
                                                                 T y, T z,     \
                                                                 int mode) {   \
    __CUCLID_IN_MODE(T, mode, fma(x, y, z))                                    \
  }
__CUCLID_OPERATIONS(float)
__CUCLID_OPERATIONS(double)

// Zero is set apart, since the host converts some types by subtracting.
#define __CUCLID_TO_REAL(To, From, Suffix, Mode)                               \
  __CUCLID_MEANS To convert_##To##Suffix(volatile From x) {                    \
    __CUCLID_IN_MODE(To, __cuclid::Mode, (From) - 1 > 0 && x == 0 ? 0 : (To)x) \
  }
#define __CUCLID_CONVERSIONS(Suffix, Mode, Round)                              \
  __CUCLID_TO_REAL(float, int, Suffix, Mode)                                   \
  __CUCLID_TO_REAL(float, unsigned, Suffix, Mode)                              \
  __CUCLID_TO_REAL(float, long, Suffix, Mode)                                  \
  __CUCLID_TO_REAL(float, unsigned long, Suffix, Mode)                         \
  __CUCLID_TO_REAL(float, double, Suffix, Mode)                                \
  __CUCLID_TO_REAL(double, long, Suffix, Mode)                                 \
  __CUCLID_TO_REAL(double, unsigned long, Suffix, Mode)                        \
  __CUCLID_MEANS int convert_int_sat##Suffix(float x) { return Round(x); }     \
  __CUCLID_MEANS unsigned convert_uint_sat##Suffix(float x) { return Round(x); }
__CUCLID_CONVERSIONS(_rte, to_nearest, rint)
__CUCLID_CONVERSIONS(_rtz, toward_zero, trunc)
__CUCLID_CONVERSIONS(_rtp, upward, ceil)
__CUCLID_CONVERSIONS(_rtn, downward, floor)

__CUCLID_MEANS double convert_double(int x) { return x; }
__CUCLID_MEANS double convert_double(unsigned x) { return x; }

#undef __CUCLID_CONVERSIONS
#undef __CUCLID_IN_MODE
#undef __CUCLID_OPERATIONS
#undef __CUCLID_TO_REAL

} // namespace __cuclid_reference

#endif
