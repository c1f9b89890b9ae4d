// Arithmetic in a given rounding mode, never fused with its neighbours:
// cuclid_{add,mul,div,sqrt,fma}_{float,double}(operands..., mode).
// rounding_operations.cl holds the definitions, once for both types.

enum { CUCLID_TO_NEAREST, CUCLID_TOWARD_ZERO, CUCLID_UPWARD, CUCLID_DOWNWARD };

#define CUCLID_REAL float
#define CUCLID_TYPED(name) cuclid_##name##_float
#define CUCLID_DIGITS FLT_MANT_DIG
#define CUCLID_PTX_REGISTER "f"
#ifdef CUCLID_FAST_MATH
#define CUCLID_PTX_TYPE ".ftz.f32"
#else
#define CUCLID_PTX_TYPE ".f32"
#endif
#include "rounding_operations.cl"

#ifdef cl_khr_fp64
#define CUCLID_REAL double
#define CUCLID_TYPED(name) cuclid_##name##_double
#define CUCLID_DIGITS DBL_MANT_DIG
#define CUCLID_PTX_REGISTER "d"
#define CUCLID_PTX_TYPE ".f64"
#include "rounding_operations.cl"
#endif

// Where fusions are spelt out, NVIDIA's driver works out a product or sum of
// constants only if it is the value of a `const` variable.
#define cuclid_folded(value)                                                   \
  ({                                                                           \
    const __typeof__(value) cuclid_value = (value);                            \
    cuclid_value;                                                              \
  })
