// The math functions that are not simply OpenCL's own.

// NaN, and anything below zero, become +0.
static inline float cuclid_saturate(float x) {
  return x > 0 ? x < 1 ? x : 1 : 0;
}

// The fast intrinsics. NVIDIA's `native_` functions are the same instructions.
// Elsewhere they promise no accuracy at all, so the precise functions serve.
#ifdef CUCLID_NATIVE
#define CUCLID_FAST(name) native_##name
#else
#define CUCLID_FAST(name) name
#endif
static inline float cuclid_fast_cos(float x) { return CUCLID_FAST(cos)(x); }
static inline float cuclid_fast_exp(float x) { return CUCLID_FAST(exp)(x); }
static inline float cuclid_fast_exp10(float x) { return CUCLID_FAST(exp10)(x); }
static inline float cuclid_fast_log(float x) { return CUCLID_FAST(log)(x); }
static inline float cuclid_fast_log10(float x) { return CUCLID_FAST(log10)(x); }
static inline float cuclid_fast_log2(float x) { return CUCLID_FAST(log2)(x); }
static inline float cuclid_fast_sin(float x) { return CUCLID_FAST(sin)(x); }
static inline float cuclid_fast_tan(float x) { return CUCLID_FAST(tan)(x); }

static inline float cuclid_fast_tanh(float x) {
#ifdef CUCLID_NATIVE
  __asm__("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
#else
  return tanh(x);
#endif
}

// So a negative base gives NaN, whatever the exponent.
static inline float cuclid_fast_pow(float x, float y) {
  return CUCLID_FAST(exp2)(y * CUCLID_FAST(log2)(x));
}

// A divisor beyond 2^126 has no reciprocal, and counts as infinite.
static inline float cuclid_fast_divide(float x, float y) {
#ifdef CUCLID_NATIVE
  return native_divide(x, y);
#else
  return x / (fabs(y) > 0x1p126f ? y * INFINITY : y);
#endif
}

static inline int cuclid_ilogb_float(float x) {
  return x == 0 || isnan(x) ? INT_MIN : ilogb(x);
}

// PoCL's overflows too soon. Up there, Stirling's first term is exact enough.
static inline float cuclid_lgamma_float(float x) {
  return x > 1e30f ? x * (log(x) - 1) : lgamma(x);
}

#ifdef cl_khr_fp64
static inline double cuclid_lgamma_double(double x) {
  return x > 1e300 ? x * (log(x) - 1) : lgamma(x);
}

static inline int cuclid_ilogb_double(double x) {
  return x == 0 || isnan(x) ? INT_MIN : ilogb(x);
}

// PoCL's loses digits, and then the sign, as the result underflows.
static inline double cuclid_tgamma_double(double x) {
  double divisor = 1;
  for (; x < -168 && x > -190; x++)
    divisor *= x;
  double result = tgamma(x);
  return (result == 0 ? fmod(x, 2) > -1 ? -0.0 : 0.0 : result) / divisor;
}
#endif

// The drivers' own are less exact than CUDA's.
static inline float cuclid_tgamma_float(float x) {
#ifdef cl_khr_fp64
  return cuclid_tgamma_double(x);
#else
  return tgamma(x);
#endif
}
