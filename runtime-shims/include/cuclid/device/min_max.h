// min and max, for host and device code. Operands of mixed signedness compare
// as unsigned, a float and a double as doubles, and a NaN loses to a number.
#ifndef CUCLID_DEVICE_MIN_MAX_H
#define CUCLID_DEVICE_MIN_MAX_H

#include "../../host_defines.h"

#include <math.h>

// A built-in converts its arguments to the declared parameter types, so the
// mixed forms are ordinary functions that call the plain ones.
#define __CUCLID_MIXED(Name, Result, Other)                                    \
  static inline __host__ __device__ Result Name(Result a, Other b) {           \
    return Name(a, (Result)b);                                                 \
  }                                                                            \
  static inline __host__ __device__ Result Name(Other a, Result b) {           \
    return Name((Result)a, b);                                                 \
  }

#define __CUCLID_PLAIN(Name, Row, T, Value)                                    \
  static inline __host__ __device__ __CUCLID_BUILTIN(Row)                      \
  T Name(T a, T b) { return Value; }

#define __CUCLID_INTEGERS(Name, T, Value)                                      \
  __CUCLID_PLAIN(Name, #Name, T, Value)                                        \
  __CUCLID_PLAIN(Name, #Name, unsigned T, Value)                               \
  __CUCLID_MIXED(Name, unsigned T, T)

#define __CUCLID_EXTREME(Name, Value)                                          \
  __CUCLID_INTEGERS(Name, int, Value)                                          \
  __CUCLID_INTEGERS(Name, long, Value)                                         \
  __CUCLID_INTEGERS(Name, long long, Value)                                    \
  __CUCLID_PLAIN(u##Name, #Name, unsigned, Value)                              \
  __CUCLID_PLAIN(ll##Name, #Name, long long, Value)                            \
  __CUCLID_PLAIN(ull##Name, #Name, unsigned long long, Value)                  \
  __CUCLID_PLAIN(Name, "f" #Name, float, f##Name##f(a, b))                     \
  __CUCLID_PLAIN(Name, "f" #Name, double, f##Name(a, b))                       \
  __CUCLID_MIXED(Name, double, float)

__CUCLID_EXTREME(min, a < b ? a : b)
__CUCLID_EXTREME(max, a > b ? a : b)

#endif
