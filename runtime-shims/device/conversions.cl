// Floating point to integer, toward zero. NVIDIA saturates, as OpenCL's `_sat`
// does, but where either type is 64 bits wide a NaN gives the top bit, not 0.

#ifdef CUCLID_NATIVE
#define CUCLID_IF_NAN(x, top_bit, otherwise) otherwise
#else
#define CUCLID_IF_NAN(x, top_bit, otherwise) (isnan(x) ? top_bit : otherwise)
#endif

#define CUCLID_TRUNCATE(from, to, top_bit)                                     \
  static inline to cuclid_##from##_to_##to(from x) {                           \
    return CUCLID_IF_NAN(x, (to)top_bit, convert_##to##_sat(x));               \
  }

CUCLID_TRUNCATE(float, long, LONG_MIN)
CUCLID_TRUNCATE(float, ulong, LONG_MIN)

#ifdef cl_khr_fp64
CUCLID_TRUNCATE(double, int, INT_MIN)
CUCLID_TRUNCATE(double, uint, INT_MIN)
CUCLID_TRUNCATE(double, long, LONG_MIN)
CUCLID_TRUNCATE(double, ulong, LONG_MIN)
#endif

// Where Intel's driver runs work-items in vectors, a NaN gives UINT_MAX.
#ifdef CUCLID_HIDE_NAN_FROM_UINT
static inline float cuclid_no_nan(float x) { return isnan(x) ? 0 : x; }
#define convert_uint_sat(x) convert_uint_sat(cuclid_no_nan(x))
#define convert_uint_sat_rte(x) convert_uint_sat_rte(cuclid_no_nan(x))
#define convert_uint_sat_rtn(x) convert_uint_sat_rtn(cuclid_no_nan(x))
#define convert_uint_sat_rtp(x) convert_uint_sat_rtp(cuclid_no_nan(x))
#define convert_uint_sat_rtz(x) convert_uint_sat_rtz(cuclid_no_nan(x))
#endif
