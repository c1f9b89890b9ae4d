// Half as bits. Every OpenCL device can convert it, most with one instruction.
// NaN becomes the one that NVIDIA's GPUs give.

// PoCL's own functions pass over x86's instructions.
#if defined(__F16C__) && defined(POCL_DEVICE_ADDRESS_BITS)
#define CUCLID_LOAD_HALF(from) __builtin_load_halff(from)
#define CUCLID_STORE_HALF(x, to) __builtin_store_halff(x, to)
#else
#define CUCLID_LOAD_HALF(from) vload_half(0, from)
#define CUCLID_STORE_HALF(x, to) vstore_half_rte(x, 0, to)
#endif

typedef ushort cuclid_half_cell __attribute__((may_alias));

static inline float cuclid_half_to_float(uint bits) {
  cuclid_half_cell cell = bits;
  float x = CUCLID_LOAD_HALF((__private half *)&cell);
  return (bits & 0x7fff) > 0x7c00 ? as_float(0x7fffffff) : x;
}

static inline uint cuclid_half_from_float(float x) {
  cuclid_half_cell cell;
  CUCLID_STORE_HALF(x, (__private half *)&cell);
  return x != x ? 0x7fff : cell;
}

// A function's value, rounded to odd so that a narrower format rounds it
// rightly.
#ifdef cl_khr_fp64
#define CUCLID_HALF_ODD(name)                                                  \
  static __attribute__((noinline)) float cuclid_half_odd_##name(float x) {     \
    double exact = name((double)x);                                            \
    float inner = convert_float_rtz(exact);                                    \
    return as_float(as_uint(inner) | (inner != exact));                        \
  }
#else
#define CUCLID_HALF_ODD(name)                                                  \
  static inline float cuclid_half_odd_##name(float x) { return name(x); }
#endif
CUCLID_HALF_ODD(rsqrt)
CUCLID_HALF_ODD(exp)
CUCLID_HALF_ODD(exp2)
CUCLID_HALF_ODD(exp10)
CUCLID_HALF_ODD(log)
CUCLID_HALF_ODD(log2)
CUCLID_HALF_ODD(log10)
CUCLID_HALF_ODD(cos)
CUCLID_HALF_ODD(sin)
CUCLID_HALF_ODD(tanh)
