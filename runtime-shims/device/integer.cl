// Integer operations whose OpenCL namesakes differ in type or at the edges.

// OpenCL reduces a shift count modulo the width; NVIDIA shifts everything out.
static inline uint cuclid_shl_uint(uint x, uint n) {
  return n < 32 ? x << n : 0;
}
static inline uint cuclid_shr_uint(uint x, uint n) {
  return n < 32 ? x >> n : 0;
}
static inline int cuclid_shl_int(int x, uint n) {
  return cuclid_shl_uint(x, n);
}
static inline int cuclid_shr_int(int x, uint n) {
  return x >> (n < 32 ? n : 31);
}
static inline ulong cuclid_shl_ulong(ulong x, uint n) {
  return n < 64 ? x << n : 0;
}
static inline ulong cuclid_shr_ulong(ulong x, uint n) {
  return n < 64 ? x >> n : 0;
}
static inline long cuclid_shl_long(long x, uint n) {
  return cuclid_shl_ulong(x, n);
}
static inline long cuclid_shr_long(long x, uint n) {
  return x >> (n < 64 ? n : 63);
}

static inline int cuclid_abs_int(int x) { return abs(x); }
static inline long cuclid_abs_long(long x) { return abs(x); }
