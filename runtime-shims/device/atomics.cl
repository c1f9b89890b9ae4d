// The atomic operations that OpenCL 1.2 lacks, and fences. Each operation is
// defined for `global` and for `local` memory.

#ifdef CUCLID_NATIVE

// PTX's name for each space. Addresses in both are 64-bit operands.
#define CUCLID_PTX_global ".global"
#define CUCLID_PTX_local ".shared"

#define CUCLID_ATOMIC(name, space, T, Bits, cmpxchg, next, ptx, reg)           \
  static inline T cuclid_atomic_##name##_##space(volatile __##space T *p,      \
                                                 T v) {                        \
    T old;                                                                     \
    __asm__ volatile("atom" CUCLID_PTX_##space ptx " %0, [%1], %2;"            \
                     : "=" reg(old)                                            \
                     : "l"((ulong)p), reg(v)                                   \
                     : "memory");                                              \
    return old;                                                                \
  }

#else

// Reading the cell saves a round, but to a race detector it is a race.
#ifdef CUCLID_CPU
#define CUCLID_FIRST_GUESS(cell) *(cell)
#else
#define CUCLID_FIRST_GUESS(cell) 0
#endif

// Retries until no other thread came between the read and the write. Comparing
// bits, not values, lets a NaN through.
#define CUCLID_ATOMIC(name, space, T, Bits, cmpxchg, next, ptx, reg)           \
  static inline T cuclid_atomic_##name##_##space(volatile __##space T *p,      \
                                                 T v) {                        \
    volatile __##space Bits *cell = (volatile __##space Bits *)p;              \
    for (Bits expected = CUCLID_FIRST_GUESS(cell);;) {                         \
      T old = as_##T(expected);                                                \
      Bits seen = cmpxchg(cell, expected, as_##Bits(next));                    \
      if (seen == expected)                                                    \
        return old;                                                            \
      expected = seen;                                                         \
    }                                                                          \
  }

#endif

#ifdef CUCLID_CPU
#define CUCLID_ATOMICS(name, T, Bits, cmpxchg, next, ptx, reg)                 \
  CUCLID_ATOMIC(name, global, T, Bits, cmpxchg, next, ptx, reg)                \
  CUCLID_OWN_ATOMIC(name, T, next)
#else
#define CUCLID_ATOMICS(name, T, Bits, cmpxchg, next, ptx, reg)                 \
  CUCLID_ATOMIC(name, global, T, Bits, cmpxchg, next, ptx, reg)                \
  CUCLID_ATOMIC(name, local, T, Bits, cmpxchg, next, ptx, reg)
#endif

CUCLID_ATOMICS(inc, uint, uint, atomic_cmpxchg, old >= v ? 0 : old + 1,
               ".inc.u32", "r")
CUCLID_ATOMICS(dec, uint, uint, atomic_cmpxchg,
               old == 0 || old > v ? v : old - 1, ".dec.u32", "r")
CUCLID_ATOMICS(add_float, float, uint, atomic_cmpxchg, old + v, ".add.f32", "f")
#if defined(cl_khr_fp64) && defined(cl_khr_int64_base_atomics)
CUCLID_ATOMICS(add_double, double, ulong, atom_cmpxchg, old + v, ".add.f64",
               "d")
#endif

// Swaps one half of the 32-bit word that holds `*p`.
#define CUCLID_CMPXCHG_USHORT(space)                                           \
  static inline ushort cuclid_atomic_cmpxchg_ushort_##space(                   \
      volatile __##space ushort *p, ushort expected, ushort v) {               \
    uint upper = (size_t)p / 2 % 2, shift = 16 * upper;                        \
    volatile __##space uint *word = (volatile __##space uint *)(p - upper);    \
    for (uint rest = 0;;) {                                                    \
      uint guess = rest | (uint)expected << shift;                             \
      uint seen = atomic_cmpxchg(word, guess, rest | (uint)v << shift);        \
      if (seen == guess || (ushort)(seen >> shift) != expected)                \
        return seen >> shift;                                                  \
      rest = seen & ~(0xffffu << shift);                                       \
    }                                                                          \
  }
CUCLID_CMPXCHG_USHORT(global)
#ifndef CUCLID_CPU
CUCLID_CMPXCHG_USHORT(local)
#endif

// OpenCL 1.2 promises order only within a work-group, so the wider fences ask
// the hardware directly wherever we know how, whatever the target.
static inline void cuclid_fence_block(void) {
  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

#if defined(__NV_CL_C_VERSION)
static inline void cuclid_fence(void) {
  __asm__ volatile("membar.gl;" ::: "memory");
}
static inline void cuclid_fence_system(void) {
  __asm__ volatile("membar.sys;" ::: "memory");
}
#else
static inline void cuclid_fence(void) {
#if defined(__x86_64__) || defined(__aarch64__) || defined(__AMDGCN__)
  __sync_synchronize();
#else
  cuclid_fence_block();
#endif
}
static inline void cuclid_fence_system(void) { cuclid_fence(); }
#endif
