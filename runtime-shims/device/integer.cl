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

#ifdef CUCLID_CPU
// By zero, NVIDIA sets every bit of a quotient or remainder; but it divides in
// 32 bits whatever fits in them. The lowest number over -1 wraps.
#define CUCLID_BY_ZERO(x) ((ulong)(x) >> 32 ? ULONG_MAX : UINT_MAX)
#define CUCLID_DIVISIONS(T, negates)                                           \
  static inline T cuclid_div_##T(T x, T y) {                                   \
    return y == 0 ? CUCLID_BY_ZERO(x) : negates ? -(ulong)x : x / y;           \
  }                                                                            \
  static inline T cuclid_rem_##T(T x, T y) {                                   \
    return y == 0 ? CUCLID_BY_ZERO(x) : negates ? 0 : x % y;                   \
  }
CUCLID_DIVISIONS(int, y == -1)
CUCLID_DIVISIONS(long, y == -1)
CUCLID_DIVISIONS(uint, false)
CUCLID_DIVISIONS(ulong, false)
#endif

static inline int cuclid_abs_int(int x) { return abs(x); }
static inline long cuclid_abs_long(long x) { return abs(x); }

static inline int cuclid_popcount_ulong(ulong x) { return popcount(x); }
static inline int cuclid_clz_long(long x) { return clz(x); }

// The position of the lowest set bit, from 1; 0 if there is none.
static inline int cuclid_ffs_int(uint x) { return 32 - clz(x & -x); }
static inline int cuclid_ffs_long(ulong x) { return 64 - clz(x & -x); }

// OpenCL's mul24 is undefined for operands of more than 24 bits.
static inline uint cuclid_mul24_uint(uint x, uint y) {
  return (x & 0xffffff) * (y & 0xffffff);
}
static inline int cuclid_mul24_int(uint x, uint y) {
  return (uint)((int)(x << 8) >> 8) * (uint)((int)(y << 8) >> 8);
}

#ifdef CUCLID_NATIVE

#define CUCLID_PTX_3(type, name, instruction, third)                           \
  static inline type name(type a, type b, type c) {                            \
    type result;                                                               \
    __asm__(instruction " %0, %1, %2, %3;"                                     \
            : "=r"(result)                                                     \
            : "r"(a), "r"(b), "r"(third));                                     \
    return result;                                                             \
  }
CUCLID_PTX_3(uint, cuclid_byte_perm, "prmt.b32", c & 0x7777)
CUCLID_PTX_3(uint, cuclid_ptx_absdiff4, "vabsdiff4.u32.u32.u32", c)
CUCLID_PTX_3(int, cuclid_dp4a_int, "dp4a.s32.s32", c)
CUCLID_PTX_3(uint, cuclid_dp4a_uint, "dp4a.u32.u32", c)

// These stand behind cuclid_has_ptx.
#define CUCLID_PTX_2(name, text)                                               \
  static inline uint cuclid_ptx_##name(uint a, uint b) {                       \
    uint result;                                                               \
    __asm__(text : "=r"(result) : "r"(a), "r"(b));                             \
    return result;                                                             \
  }
CUCLID_PTX_2(add2, "add.u16x2 %0, %1, %2;")
CUCLID_PTX_2(maxs2, "max.s16x2 %0, %1, %2;")
CUCLID_PTX_2(maxu2, "max.u16x2 %0, %1, %2;")
CUCLID_PTX_2(mins2, "min.s16x2 %0, %1, %2;")
CUCLID_PTX_2(minu2, "min.u16x2 %0, %1, %2;")
CUCLID_PTX_2(permute, "prmt.b32 %0, %1, 0, %2;")

static inline uint cuclid_reverse_bits(uint x) {
  __asm__("brev.b32 %0, %0;" : "+r"(x));
  return x;
}

#else

// Each 4 bits of `selector` pick one of the 8 bytes of high:low.
static inline uint cuclid_byte_perm(uint low, uint high, uint selector) {
  ulong bytes = (ulong)high << 32 | low;
  uint result = 0;
  for (int i = 0; i < 4; i++)
    result |= (uint)(uchar)(bytes >> 8 * (selector >> 4 * i & 7)) << 8 * i;
  return result;
}

#define CUCLID_DP4A(type, byte)                                                \
  static inline type cuclid_dp4a_##type(type a, type b, uint sum) {            \
    for (int shift = 0; shift < 32; shift += 8)                                \
      sum += (byte)(a >> shift) * (byte)(b >> shift);                          \
    return sum;                                                                \
  }
CUCLID_DP4A(int, char)
CUCLID_DP4A(uint, uchar)

static inline uint cuclid_reverse_bits(uint x) {
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  x = (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
  return x << 16 | x >> 16;
}

#endif
