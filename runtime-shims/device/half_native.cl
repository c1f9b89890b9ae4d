// NVIDIA's instructions for half and bfloat16, on their bits. They stand behind
// cuclid_has_ptx, so a GPU meets only those that it has.

#define CUCLID_HALF_BINARY(name, type, instruction, Bits, reg)                 \
  static inline Bits cuclid_ptx_half_##name##_##type(Bits a, Bits b) {         \
    Bits result;                                                               \
    __asm__(instruction "." #type " %0, %1, %2;"                               \
            : "=" reg(result)                                                  \
            : reg(a), reg(b));                                                 \
    return result;                                                             \
  }

#define CUCLID_HALF_ATOMIC(type, space, Bits, reg)                             \
  static inline Bits cuclid_ptx_half_atomic_add_##type##_##space(              \
      __##space Bits *cell, Bits value) {                                      \
    Bits old;                                                                  \
    __asm__ volatile("atom" CUCLID_PTX_##space ".add.noftz." #type             \
                                               " %0, [%1], %2;"                \
                     : "=" reg(old)                                            \
                     : "l"((ulong)cell), reg(value)                            \
                     : "memory");                                              \
    return old;                                                                \
  }

#define CUCLID_HALF_ARITHMETIC(type, Bits, reg)                                \
  CUCLID_HALF_BINARY(add, type, "add", Bits, reg)                              \
  CUCLID_HALF_BINARY(sub, type, "sub", Bits, reg)                              \
  CUCLID_HALF_BINARY(mul, type, "mul", Bits, reg)                              \
  CUCLID_HALF_BINARY(add_rn, type, "add.rn", Bits, reg)                        \
  CUCLID_HALF_BINARY(sub_rn, type, "sub.rn", Bits, reg)                        \
  CUCLID_HALF_BINARY(mul_rn, type, "mul.rn", Bits, reg)                        \
  CUCLID_HALF_BINARY(max, type, "max", Bits, reg)                              \
  CUCLID_HALF_BINARY(min, type, "min", Bits, reg)                              \
  CUCLID_HALF_BINARY(max_nan, type, "max.NaN", Bits, reg)                      \
  CUCLID_HALF_BINARY(min_nan, type, "min.NaN", Bits, reg)                      \
  CUCLID_HALF_ATOMIC(type, global, Bits, reg)                                  \
  CUCLID_HALF_ATOMIC(type, local, Bits, reg)                                   \
  static inline Bits cuclid_ptx_half_fma_##type(Bits a, Bits b, Bits c) {      \
    Bits result;                                                               \
    __asm__("fma.rn." #type " %0, %1, %2, %3;"                                 \
            : "=" reg(result)                                                  \
            : reg(a), reg(b), reg(c));                                         \
    return result;                                                             \
  }

#define CUCLID_HALF_FROM_FLOATS(type, instruction, Bits, reg)                  \
  static inline Bits cuclid_ptx_half_from_floats_##type##x2(float high,        \
                                                            float low) {       \
    Bits result;                                                               \
    __asm__(instruction "." #type "x2.f32 %0, %1, %2;"                         \
            : "=" reg(result)                                                  \
            : "f"(high), "f"(low));                                            \
    return result;                                                             \
  }

#define CUCLID_HALF_TYPE(type)                                                 \
  CUCLID_HALF_ARITHMETIC(type, ushort, "h")                                    \
  CUCLID_HALF_ARITHMETIC(type##x2, uint, "r")                                  \
  CUCLID_HALF_FROM_FLOATS(type, "cvt.rn", uint, "r")                           \
  static inline ushort cuclid_ptx_half_from_float_##type(float x) {            \
    ushort result;                                                             \
    __asm__("cvt.rn." #type ".f32 %0, %1;" : "=h"(result) : "f"(x));           \
    return result;                                                             \
  }

CUCLID_HALF_TYPE(f16)
CUCLID_HALF_TYPE(bf16)

#define CUCLID_HALF_TINY(type)                                                 \
  CUCLID_HALF_FROM_FLOATS(type, "cvt.rn.satfinite", ushort, "h")               \
  static inline uint cuclid_ptx_half_widen_##type##x2(ushort bits) {           \
    uint result;                                                               \
    __asm__("cvt.rn.f16x2." #type "x2 %0, %1;" : "=r"(result) : "h"(bits));    \
    return result;                                                             \
  }

CUCLID_HALF_TINY(e4m3)
CUCLID_HALF_TINY(e5m2)

static inline float cuclid_ptx_half_to_float_f16(ushort bits) {
  float result;
  __asm__("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(bits));
  return result;
}

static inline float cuclid_ptx_half_to_float_bf16(ushort bits) {
  return as_float((uint)bits << 16);
}
