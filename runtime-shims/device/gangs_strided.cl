// How a gang loads and stores every nth cell, as in one member of an array of
// structs. Needs gangs.cl.
#ifdef CUCLID_LANES

#ifdef CUCLID_AVX512
// They lie in n vectors, under masks that spread the lanes out.
#define CUCLID_OWNER(cell, n, part) (((part) * CUCLID_LANES + (cell)) / (n))
#define CUCLID_IS_OWNED(cell, n, part)                                         \
  -(((part) * CUCLID_LANES + (cell)) % (n) == 0)
#define CUCLID_PICKED(lane, n, part)                                           \
  ((lane) * (n) / CUCLID_LANES == (part)                                       \
       ? CUCLID_LANES + (lane) * (n) % CUCLID_LANES                            \
       : (lane))
#define CUCLID_SPREAD_OUT(x, n, part)                                          \
  __builtin_shufflevector(x, x, CUCLID_EACH(CUCLID_OWNER, n, (part) % (n)))
#define CUCLID_PART_MASK(n, part)                                              \
  cuclid_bits(CUCLID_SPREAD_OUT(truths, n, part) &                             \
              (cuclid_chars){CUCLID_EACH(CUCLID_IS_OWNED, n, part)})
#define CUCLID_LOAD_PART(T, n, part)                                           \
  if (part < n)                                                                \
    x = __builtin_shufflevector(                                               \
        x,                                                                     \
        cuclid_load_some_##T(at + part * sizeof x, CUCLID_PART_MASK(n, part)), \
        CUCLID_EACH(CUCLID_PICKED, n, part));
#define CUCLID_STORE_PART(T, n, part)                                          \
  if (part < n)                                                                \
    cuclid_store_some_##T(at + part * sizeof x, CUCLID_PART_MASK(n, part),     \
                          CUCLID_SPREAD_OUT(x, n, part));
#define CUCLID_FOR_PARTS(Each, T, n)                                           \
  cuclid_chars truths = cuclid_truths(mask);                                   \
  Each(T, n, 0) Each(T, n, 1) Each(T, n, 2) Each(T, n, 3)
#define CUCLID_LOAD_EVERY(T, n)                                                \
  cuclid_##T##s x = 0;                                                         \
  CUCLID_FOR_PARTS(CUCLID_LOAD_PART, T, n)                                     \
  return x;
#define CUCLID_STORE_EVERY(T, n) CUCLID_FOR_PARTS(CUCLID_STORE_PART, T, n)
#else
#define CUCLID_LOAD_EVERY(T, n)                                                \
  return cuclid_load_scattered_##T(cuclid_##T##s_from(at, n), mask);
#define CUCLID_STORE_EVERY(T, n)                                               \
  cuclid_store_scattered_##T(cuclid_##T##s_from(at, n), mask, x);
#endif

#define CUCLID_EVERY(T, n)                                                     \
  CUCLID_GANG_INLINE cuclid_##T##s cuclid_load_every##n##_##T(                 \
      ulong at, uint mask){CUCLID_LOAD_EVERY(T, n)} CUCLID_GANG_INLINE void    \
      cuclid_store_every##n##_##T(ulong at, uint mask, cuclid_##T##s x) {      \
    CUCLID_STORE_EVERY(T, n)                                                   \
  }

#define CUCLID_STRIDES(T)                                                      \
  CUCLID_EVERY(T, 2) CUCLID_EVERY(T, 3) CUCLID_EVERY(T, 4)
CUCLID_STRIDES(uchar)
CUCLID_STRIDES(ushort)
CUCLID_STRIDES(uint)
CUCLID_STRIDES(ulong)

#endif
