// How a gang loads and stores unsigned numbers. A lane outside the mask touches
// no memory, and gets anything. Of lanes that store to one cell, the last wins.

#define CUCLID_IN_TURN(lane, mask)                                             \
  for (uint left = mask, lane; left && (lane = cuclid_first_lane(left), true); \
       left &= left - 1)
#define CUCLID_LANE(T, vector, lane) ((T *)&(vector))[lane]

// A CPU has one address space, so these serve all of OpenCL's. They stay out of
// line, which keeps kernels quick to compile; and take wide vectors by address,
// since a copy would be made in halves that the CPU cannot forward.
#define CUCLID_OUTLINED static __attribute__((noinline)) CUCLID_WIDE

#define CUCLID_CELLS(T)                                                        \
  typedef T cuclid_##T##_cell __attribute__((aligned(1), may_alias));          \
  typedef cuclid_##T##s cuclid_##T##_cells                                     \
      __attribute__((aligned(1), may_alias));                                  \
  CUCLID_GANG_INLINE cuclid_ulongs cuclid_##T##s_from(ulong first, int step) { \
    return first + CUCLID_STEPS(cuclid_ulongs, step * sizeof(T));              \
  }
CUCLID_CELLS(uchar)
CUCLID_CELLS(ushort)
CUCLID_CELLS(uint)
CUCLID_CELLS(ulong)

// Consecutive cells, some of them.
#define CUCLID_SOME_IN_TURN(T)                                                 \
  CUCLID_OUTLINED cuclid_##T##s cuclid_load_some_##T(ulong at, uint mask) {    \
    cuclid_##T##s x = 0;                                                       \
    CUCLID_IN_TURN(lane, mask)                                                 \
    CUCLID_LANE(T, x, lane) = ((__global cuclid_##T##_cell *)at)[lane];        \
    return x;                                                                  \
  }                                                                            \
  CUCLID_OUTLINED void cuclid_store_some_##T(ulong at, uint mask,              \
                                             cuclid_##T##s x) {                \
    CUCLID_IN_TURN(lane, mask)                                                 \
    ((__global cuclid_##T##_cell *)at)[lane] = CUCLID_LANE(T, x, lane);        \
  }

// The same by x86's instructions, in parts of `bytes`. `load` and `store` see
// the address `p`, and the number `i` of the part `x.parts[i]`.
#define CUCLID_SOME_BY_PARTS(T, Element, bytes, load, store)                   \
  typedef CUCLID_X86(Element, bytes) cuclid_##T##_part;                        \
  typedef union {                                                              \
    cuclid_##T##s whole;                                                       \
    cuclid_##T##_part parts[(sizeof(cuclid_##T##s) + bytes - 1) / bytes];      \
  } cuclid_##T##_parts;                                                        \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_load_some_##T(ulong at, uint mask) { \
    cuclid_##T##_parts x;                                                      \
    _Pragma("unroll") for (uint i = 0; i < sizeof x / bytes; i++) {            \
      const void *p = (const char *)at + i * bytes;                            \
      x.parts[i] = load;                                                       \
    }                                                                          \
    return x.whole;                                                            \
  }                                                                            \
  CUCLID_GANG_INLINE void cuclid_store_some_##T(ulong at, uint mask,           \
                                                cuclid_##T##s whole) {         \
    cuclid_##T##_parts x = {whole};                                            \
    _Pragma("unroll") for (uint i = 0; i < sizeof x / bytes; i++) {            \
      void *p = (char *)at + i * bytes;                                        \
      store;                                                                   \
    }                                                                          \
  }

#if defined(CUCLID_AVX512)
#define CUCLID_ZEROS_32 (uint8)0
#define CUCLID_ZEROS_64 (uint16)0
#define CUCLID_SOME(T, Element, bytes, name)                                   \
  CUCLID_SOME_BY_PARTS(                                                        \
      T, Element, bytes,                                                       \
      __builtin_ia32_loaddqu##name##_mask(                                     \
          p, CUCLID_AS(cuclid_##T##_part, CUCLID_ZEROS_##bytes),               \
          mask >> i * (bytes / sizeof(T))),                                    \
      __builtin_ia32_storedqu##name##_mask(p, x.parts[i],                      \
                                           mask >> i * (bytes / sizeof(T))))
CUCLID_SOME(uchar, char, 32, qi256)
CUCLID_SOME(ushort, short, 32, hi256)
#if CUCLID_LANES == 8
CUCLID_SOME(uint, int, 32, si256)
#else
CUCLID_SOME(uint, int, 64, si512)
#endif
CUCLID_SOME(ulong, long, 64, di512)
#elif defined(__AVX2__)
#define CUCLID_PART_OF_MASK(T, Element)                                        \
  ((cuclid_##T##_parts){CUCLID_AS(                                             \
       cuclid_##T##s, CUCLID_TO(cuclid_##Element##s, cuclid_truths(mask)))})   \
      .parts[i]
#define CUCLID_SOME(T, Element, name)                                          \
  CUCLID_SOME_BY_PARTS(                                                        \
      T, Element, 32,                                                          \
      __builtin_ia32_maskload##name(p, CUCLID_PART_OF_MASK(T, Element)),       \
      __builtin_ia32_maskstore##name(p, CUCLID_PART_OF_MASK(T, Element),       \
                                     x.parts[i]))
CUCLID_SOME_IN_TURN(uchar)
CUCLID_SOME_IN_TURN(ushort)
CUCLID_SOME(uint, int, d256)
CUCLID_SOME(ulong, long, q256)
#else
CUCLID_SOME_IN_TURN(uchar)
CUCLID_SOME_IN_TURN(ushort)
CUCLID_SOME_IN_TURN(uint)
CUCLID_SOME_IN_TURN(ulong)
#endif

// With AVX-512 a mask costs nothing, so it is not worth a test.
#ifdef CUCLID_AVX512
#define CUCLID_IS_WHOLE(mask)                                                  \
  (__builtin_constant_p(mask) && (mask) == CUCLID_EVERY_LANE)
#else
#define CUCLID_IS_WHOLE(mask) ((mask) == CUCLID_EVERY_LANE)
#endif

// A block touches short pieces of many rows, which a CPU's prefetcher cannot
// follow. So each access asks for what the next blocks are likely to want.
#define CUCLID_AHEAD_global(T, p, writes)                                      \
  _Pragma("unroll") for (uint line = 0; line < sizeof(cuclid_##T##s);          \
                         line += 64)                                           \
      __builtin_prefetch((const char *)((ulong)p + 2048 + line), writes);
#define CUCLID_AHEAD_local(T, p, writes)
#define CUCLID_AHEAD_private(T, p, writes)
#define CUCLID_AHEAD_constant(T, p, writes)

#define CUCLID_LOAD_IN(T, name, space)                                         \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_load_##name##_##T(                   \
      const volatile space void *p, uint mask) {                               \
    CUCLID_AHEAD_##name(T, p, 0) if (CUCLID_IS_WHOLE(mask)) return *(          \
        space cuclid_##T##_cells *)p;                                          \
    return cuclid_load_some_##T((ulong)p, mask);                               \
  }
#define CUCLID_MOVES_IN(T, name, space)                                        \
  CUCLID_LOAD_IN(T, name, space)                                               \
  CUCLID_GANG_INLINE void cuclid_store_##name##_##T(                           \
      volatile space void *p, uint mask, cuclid_##T##s x) {                    \
    CUCLID_AHEAD_##name(T, p, 1) if (CUCLID_IS_WHOLE(mask)) *                  \
        (space cuclid_##T##_cells *)p = x;                                     \
    else cuclid_store_some_##T((ulong)p, mask, x);                             \
  }

// Cells anywhere. They often turn out to be one cell, or consecutive.
#define CUCLID_CELL_AT(lane, T, at) *(__global cuclid_##T##_cell *)at[lane]
#define CUCLID_SCATTERED(T)                                                    \
  CUCLID_GANG_INLINE bool cuclid_##T##s_start_at(                              \
      ulong first, int step, cuclid_ulongs at, uint mask) {                    \
    return !(CUCLID_BITS(at != cuclid_##T##s_from(first, step)) & mask);       \
  }                                                                            \
  CUCLID_OUTLINED cuclid_##T##s cuclid_gather_##T(ulong *at, uint mask) {      \
    cuclid_ulongs all = *(cuclid_ulongs *)at;                                  \
    uint first = cuclid_first_lane(mask);                                      \
    ulong span = at[cuclid_last_lane(mask)] - at[first];                       \
    ulong start = at[first] - first * sizeof(T);                               \
    if (!span && cuclid_##T##s_start_at(at[first], 0, all, mask))              \
      return CUCLID_CELL_AT(first, T, at);                                     \
    if (span < sizeof(cuclid_##T##s) &&                                        \
        cuclid_##T##s_start_at(start, 1, all, mask))                           \
      return cuclid_load_global_##T((__global T *)start, mask);                \
    cuclid_##T##s x = 0;                                                       \
    if (__builtin_popcount(mask) <= CUCLID_LANES / 4) {                        \
      CUCLID_IN_TURN(lane, mask)                                               \
      CUCLID_LANE(T, x, lane) = CUCLID_CELL_AT(lane, T, at);                   \
      return x;                                                                \
    }                                                                          \
    if (mask != CUCLID_EVERY_LANE)                                             \
      *(cuclid_ulongs *)at = CUCLID_SELECT(                                    \
          cuclid_longs, mask, all, CUCLID_ALL(cuclid_ulongs, at[first]));      \
    return (cuclid_##T##s){CUCLID_EACH(CUCLID_CELL_AT, T, at)};                \
  }                                                                            \
  CUCLID_OUTLINED void cuclid_scatter_##T(const ulong *at, uint mask,          \
                                          const T *x) {                        \
    uint first = cuclid_first_lane(mask);                                      \
    ulong start = at[first] - first * sizeof(T);                               \
    if (cuclid_##T##s_start_at(start, 1, *(cuclid_ulongs *)at, mask))          \
      return cuclid_store_global_##T((__global T *)start, mask,                \
                                     *(cuclid_##T##s *)x);                     \
    CUCLID_IN_TURN(lane, mask)                                                 \
    CUCLID_CELL_AT(lane, T, at) = x[lane];                                     \
  }                                                                            \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_load_scattered_##T(cuclid_ulongs at, \
                                                             uint mask) {      \
    return cuclid_gather_##T((ulong *)&at, mask);                              \
  }                                                                            \
  CUCLID_GANG_INLINE void cuclid_store_scattered_##T(                          \
      cuclid_ulongs at, uint mask, cuclid_##T##s x) {                          \
    cuclid_scatter_##T((ulong *)&at, mask, (T *)&x);                           \
  }

// Cells that are consecutive unless an index has wrapped, which the ends show.
#define CUCLID_LIKELY(T)                                                       \
  CUCLID_GANG_INLINE bool cuclid_##T##s_are_consecutive(cuclid_ulongs at) {    \
    return __builtin_expect(                                                   \
        at[CUCLID_LANES - 1] - at[0] == (CUCLID_LANES - 1) * sizeof(T), true); \
  }                                                                            \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_load_likely_##T(cuclid_ulongs at,    \
                                                          uint mask) {         \
    if (cuclid_##T##s_are_consecutive(at))                                     \
      return cuclid_load_global_##T((__global T *)at[0], mask);                \
    return cuclid_load_scattered_##T(at, mask);                                \
  }                                                                            \
  CUCLID_GANG_INLINE void cuclid_store_likely_##T(cuclid_ulongs at, uint mask, \
                                                  cuclid_##T##s x) {           \
    if (cuclid_##T##s_are_consecutive(at))                                     \
      cuclid_store_global_##T((__global T *)at[0], mask, x);                   \
    else                                                                       \
      cuclid_store_scattered_##T(at, mask, x);                                 \
  }

#define CUCLID_MOVES(T)                                                        \
  CUCLID_MOVES_IN(T, global, __global)                                         \
  CUCLID_MOVES_IN(T, local, __local)                                           \
  CUCLID_MOVES_IN(T, private, __private)                                       \
  CUCLID_LOAD_IN(T, constant, __constant)                                      \
  CUCLID_SCATTERED(T)                                                          \
  CUCLID_LIKELY(T)
CUCLID_MOVES(uchar)
CUCLID_MOVES(ushort)
CUCLID_MOVES(uint)
CUCLID_MOVES(ulong)
