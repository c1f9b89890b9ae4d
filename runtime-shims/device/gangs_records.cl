// How a gang moves two to four neighbouring words of each lane's record, from
// or to a vector for each word. Needs gangs.cl.
#ifdef CUCLID_LANES

#define CUCLID_ZIPPED(lane, first, unused)                                     \
  ((first) + (lane) / 2 + (lane) % 2 * CUCLID_LANES)

CUCLID_GANG_INLINE void cuclid_unzip_two(cuclid_uints *a, cuclid_uints *b) {
  cuclid_uints low = *a, high = *b;
  *a = __builtin_shufflevector(low, high, CUCLID_EACH(CUCLID_NTH, 2, 0));
  *b = __builtin_shufflevector(low, high, CUCLID_EACH(CUCLID_NTH, 2, 1));
}

CUCLID_GANG_INLINE void cuclid_zip_two(cuclid_uints *a, cuclid_uints *b) {
  cuclid_uints even = *a, odd = *b;
  *a = __builtin_shufflevector(even, odd, CUCLID_EACH(CUCLID_ZIPPED, 0, ));
  *b = __builtin_shufflevector(even, odd,
                               CUCLID_EACH(CUCLID_ZIPPED, CUCLID_LANES / 2, ));
}

// From records of `count` words, two or four, to a vector for each; and back.
CUCLID_GANG_INLINE void cuclid_unzip(cuclid_uints *words, int count) {
  cuclid_unzip_two(words, words + 1);
  if (count == 4) {
    cuclid_unzip_two(words + 2, words + 3);
    cuclid_unzip_two(words, words + 2);
    cuclid_unzip_two(words + 1, words + 3);
  }
}

CUCLID_GANG_INLINE void cuclid_zip(cuclid_uints *words, int count) {
  if (count == 4) {
    cuclid_zip_two(words + 1, words + 3);
    cuclid_zip_two(words, words + 2);
    cuclid_zip_two(words + 2, words + 3);
  }
  cuclid_zip_two(words, words + 1);
}

// Records that lie anywhere.
#define CUCLID_WORDS(n)                                                        \
  CUCLID_OUTLINED void cuclid_gather_words##n(const ulong *at, uint mask,      \
                                              cuclid_uints *words) {           \
    typedef uint4 Row __attribute__((aligned(1), may_alias));                  \
    CUCLID_IN_TURN(lane, mask) {                                               \
      __global cuclid_uint_cell *p = (__global uint *)at[lane];                \
      CUCLID_LANE(uint4, *words, lane) =                                       \
          n == 4 ? *(__global Row *)p                                          \
                 : (uint4)(p[0], p[1], n == 3 ? p[2] : 0, 0);                  \
    }                                                                          \
    cuclid_unzip(words, 4);                                                    \
  }                                                                            \
  CUCLID_GANG_INLINE void cuclid_load_words##n(cuclid_ulongs at, uint mask,    \
                                               cuclid_uints *words) {          \
    cuclid_gather_words##n((ulong *)&at, mask, words);                         \
  }
CUCLID_WORDS(2)
CUCLID_WORDS(3)
CUCLID_WORDS(4)

// Consecutive records lie in `count` vectors. This is the mask of one.
CUCLID_GANG_INLINE uint cuclid_mask_of_part(uint mask, int count, int part) {
  if (mask == CUCLID_EVERY_LANE)
    return mask;
  cuclid_ints owners = (part * CUCLID_LANES + cuclid_lane_numbers()) / count;
  return CUCLID_BITS((CUCLID_ALL(cuclid_ints, mask) >> owners & 1) != 0);
}

#define CUCLID_ROWS(n)                                                         \
  CUCLID_GANG_INLINE void cuclid_load_rows##n(                                 \
      const volatile __global void *p, uint mask, cuclid_uints *words) {       \
    _Pragma("unroll") for (int part = 0; part < n; part++) words[part] =       \
        cuclid_load_global_uint((__global uint *)p + part * CUCLID_LANES,      \
                                cuclid_mask_of_part(mask, n, part));           \
    cuclid_unzip(words, n);                                                    \
  }                                                                            \
  CUCLID_GANG_INLINE void cuclid_store_rows##n(                                \
      volatile __global void *p, uint mask, cuclid_uints *words) {             \
    cuclid_zip(words, n);                                                      \
    _Pragma("unroll") for (int part = 0; part < n; part++)                     \
        cuclid_store_global_uint((__global uint *)p + part * CUCLID_LANES,     \
                                 cuclid_mask_of_part(mask, n, part),           \
                                 words[part]);                                 \
  }
CUCLID_ROWS(2)
CUCLID_ROWS(4)

#endif
