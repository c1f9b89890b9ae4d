// Floating point to integer, toward zero. NVIDIA saturates, as OpenCL's `_sat`
// does, but where either type is 64 bits wide a NaN gives the top bit, not 0.

static inline long cuclid_float_to_long(float x) {
  return isnan(x) ? LONG_MIN : convert_long_sat(x);
}
static inline ulong cuclid_float_to_ulong(float x) {
  return isnan(x) ? (ulong)LONG_MIN : convert_ulong_sat(x);
}

#ifdef cl_khr_fp64
static inline int cuclid_double_to_int(double x) {
  return isnan(x) ? INT_MIN : convert_int_sat(x);
}
static inline uint cuclid_double_to_uint(double x) {
  return isnan(x) ? (uint)INT_MIN : convert_uint_sat(x);
}
static inline long cuclid_double_to_long(double x) {
  return isnan(x) ? LONG_MIN : convert_long_sat(x);
}
static inline ulong cuclid_double_to_ulong(double x) {
  return isnan(x) ? (ulong)LONG_MIN : convert_ulong_sat(x);
}
#endif
