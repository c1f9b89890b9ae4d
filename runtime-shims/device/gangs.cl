// The cpu target's vectors. A gang is CUCLID_LANES neighbouring threads of one
// row of a block, and a mask has a bit for each. The runtime defines:
//   CUCLID_LANES    8, 16 or 32; without it, kernels loop over their threads
//   CUCLID_REGULAR  1 if blockDim.x is a multiple of that, and gridDim.x is at
//                   most 2^21
//   CUCLID_LARGEST  the largest allocation, in whole units of nearly 2^31 bytes
//   CUCLID_EAGER    1 to use vectors even where loops should be faster

// Where work-items share a block: their number, plus that of this one.
#define CUCLID_SHARE(halvings)                                                 \
  (1u << (halvings) | (blockIdx.z & ((1u << (halvings)) - 1)))
#define CUCLID_IF_FIRST(share, call) ((share) & ((share) - 1) ? (void)0 : call)

#ifndef CUCLID_LANES
#define CUCLID_IN_GANGS_IF(needs, in_gangs, in_loops) in_loops
#else
#define CUCLID_IN_GANGS_IF(needs, in_gangs, in_loops)                          \
  __builtin_choose_expr(needs, in_gangs, in_loops)
#define CUCLID_PAYS_FROM(lanes) (CUCLID_LANES >= (lanes) || CUCLID_EAGER)

// The most in a block. At least half of a row's lanes are threads.
#define CUCLID_GANGS ((CUCLID_REGULAR ? 1024 : 2048) / CUCLID_LANES)
#define CUCLID_EVERY_LANE (~0u >> (32 - CUCLID_LANES))

// Lists f(lane, a, b) for each lane.
#define CUCLID_EIGHT(f, a, b, n)                                               \
  f(n, a, b), f((n + 1), a, b), f((n + 2), a, b), f((n + 3), a, b),            \
      f((n + 4), a, b), f((n + 5), a, b), f((n + 6), a, b), f((n + 7), a, b)
#define CUCLID_SIXTEEN(f, a, b, n)                                             \
  CUCLID_EIGHT(f, a, b, n), CUCLID_EIGHT(f, a, b, (n + 8))
#if CUCLID_LANES == 8
#define CUCLID_EACH(f, a, b) CUCLID_EIGHT(f, a, b, 0)
#elif CUCLID_LANES == 16
#define CUCLID_EACH(f, a, b) CUCLID_SIXTEEN(f, a, b, 0)
#else
#define CUCLID_EACH(f, a, b)                                                   \
  CUCLID_SIXTEEN(f, a, b, 0), CUCLID_SIXTEEN(f, a, b, 16)
#endif
#define CUCLID_NTH(lane, step, first) ((first) + (lane) * (step))

#define CUCLID_VECTOR(T)                                                       \
  typedef T cuclid_##T##s __attribute__((ext_vector_type(CUCLID_LANES)));
CUCLID_VECTOR(char)
CUCLID_VECTOR(uchar)
CUCLID_VECTOR(short)
CUCLID_VECTOR(ushort)
CUCLID_VECTOR(int)
CUCLID_VECTOR(uint)
CUCLID_VECTOR(long)
CUCLID_VECTOR(ulong)
CUCLID_VECTOR(float)
CUCLID_VECTOR(double)

#define CUCLID_ALL(Vector, x) ((Vector)(x))
#define CUCLID_TO(Vector, x) __builtin_convertvector(x, Vector)
#define CUCLID_AS(Vector, x) __builtin_astype(x, Vector)
#define CUCLID_JOIN(low, high)                                                 \
  __builtin_shufflevector(low, high, CUCLID_EACH(CUCLID_NTH, 1, 0))

// Without the attribute, compilers split vectors of 512 bits in two.
#define CUCLID_WIDE __attribute__((min_vector_width(512)))
#define CUCLID_GANG_INLINE CUCLID_INLINE CUCLID_WIDE

CUCLID_GANG_INLINE cuclid_ints cuclid_lane_numbers(void) {
  return (cuclid_ints){CUCLID_EACH(CUCLID_NTH, 1, 0)};
}
#define CUCLID_STEPS(Vector, stride)                                           \
  (CUCLID_TO(Vector, cuclid_lane_numbers()) * CUCLID_ALL(Vector, stride))

// The threadIdx of its first lane, and its place in the block.
typedef struct {
  uint x, y, z, number;
} cuclid_gang;

CUCLID_GANG_INLINE cuclid_gang cuclid_first_gang(void) {
  cuclid_gang gang = {0, 0, 0, 0};
  return gang;
}

CUCLID_INLINE cuclid_gang cuclid_next_gang(cuclid_gang gang, uint width,
                                           uint height) {
  gang.number++;
  gang.x += CUCLID_LANES;
  if (gang.x >= width) {
    gang.x = 0;
    if (++gang.y == height) {
      gang.y = 0;
      gang.z++;
    }
  }
  return gang;
}

CUCLID_INLINE uint cuclid_lanes_of_gang(cuclid_gang gang, uint width) {
  return CUCLID_REGULAR || width - gang.x >= CUCLID_LANES
             ? CUCLID_EVERY_LANE
             : (1u << (width - gang.x)) - 1;
}

// Work-items that share a block take its gangs in turn.
CUCLID_INLINE bool cuclid_is_anothers(cuclid_gang gang, uint share) {
  return (gang.number ^ share) & ((1u << (31 - __builtin_clz(share))) - 1);
}

CUCLID_INLINE uint cuclid_first_rank(cuclid_gang gang) {
  return gang.number * CUCLID_LANES;
}

// The first lane's index, had the last lane's not wrapped.
CUCLID_INLINE long cuclid_first_index(uint first, uint stride) {
  uint span = (CUCLID_LANES - 1) * stride;
  return (long)(first + span) - span;
}

// PoCL 7 crashes on a constant vector that holds the address of local memory.
CUCLID_INLINE ulong cuclid_hidden(ulong address) {
  volatile ulong kept = address;
  return kept;
}

// Where each lane's element is, in an array of vectors taken as one of scalars.
CUCLID_GANG_INLINE cuclid_ints cuclid_own_cells(cuclid_ints elements) {
  return elements * CUCLID_LANES + cuclid_lane_numbers();
}

// Masks. Those that these two take are not empty.
#define cuclid_first_lane(mask) __builtin_ctz(mask)
#define cuclid_last_lane(mask) (31 - __builtin_clz(mask))

CUCLID_INLINE uint cuclid_select_bits(uint mask, uint a, uint b) {
  return (a & mask) | (b & ~mask);
}

CUCLID_GANG_INLINE uint cuclid_unite(cuclid_uints x) {
#if CUCLID_LANES == 32
  uint8 eight = x.lo.lo | x.lo.hi | x.hi.lo | x.hi.hi;
#elif CUCLID_LANES == 16
  uint8 eight = x.lo | x.hi;
#else
  uint8 eight = x;
#endif
  uint4 four = eight.lo | eight.hi;
  uint2 two = four.lo | four.hi;
  return two.x | two.y;
}

// What x86's built-ins take.
#define CUCLID_X86(T, bytes) T __attribute__((vector_size(bytes)))
#define CUCLID_WRAP(lane, count, unused) ((lane) % (count))

// From the -1 and 0 of a comparison to a mask, and back.
#ifdef __AVX2__
CUCLID_GANG_INLINE uint cuclid_bits(cuclid_chars truths) {
  typedef CUCLID_X86(char, 32) Bytes;
  return CUCLID_EVERY_LANE &
         __builtin_ia32_pmovmskb256(CUCLID_AS(
             Bytes,
             __builtin_shufflevector(
                 truths, truths, CUCLID_SIXTEEN(CUCLID_WRAP, CUCLID_LANES, , 0),
                 CUCLID_SIXTEEN(CUCLID_WRAP, CUCLID_LANES, , 16))));
}
#define CUCLID_BITS(truths) cuclid_bits(CUCLID_TO(cuclid_chars, truths))
#else
#define CUCLID_BITS(truths)                                                    \
  cuclid_unite(CUCLID_TO(cuclid_uints, truths) &                               \
               CUCLID_ALL(cuclid_uints, 1) << CUCLID_STEPS(cuclid_uints, 1))
#endif

#if defined(__AVX512BW__) && defined(__AVX512VL__)
#define CUCLID_AVX512
CUCLID_GANG_INLINE cuclid_chars cuclid_truths(uint mask) {
  CUCLID_X86(char, 32) bytes = __builtin_ia32_cvtmask2b256(mask);
  return CUCLID_AS(
      cuclid_chars,
      __builtin_shufflevector(bytes, bytes, CUCLID_EACH(CUCLID_NTH, 1, 0)));
}
#else
CUCLID_GANG_INLINE cuclid_ints cuclid_truths(uint mask) {
  return (CUCLID_ALL(cuclid_uints, mask) &
          CUCLID_ALL(cuclid_uints, 1) << CUCLID_STEPS(cuclid_uints, 1)) != 0;
}
#endif

// `Truths` is the signed vector of the same size as `a` and `b`.
#define CUCLID_SELECT(Truths, mask, a, b)                                      \
  (CUCLID_TO(Truths, cuclid_truths(mask)) ? (a) : (b))

CUCLID_GANG_INLINE cuclid_uints cuclid_permute(cuclid_uints values,
                                               cuclid_uints sources) {
#if defined(CUCLID_AVX512) && CUCLID_LANES == 32
  typedef CUCLID_X86(int, 64) Half;
#define CUCLID_PICK(from)                                                      \
  CUCLID_AS(uint16, __builtin_ia32_vpermi2vard512(CUCLID_AS(Half, values.lo),  \
                                                  CUCLID_AS(Half, from),       \
                                                  CUCLID_AS(Half, values.hi)))
  return CUCLID_JOIN(CUCLID_PICK(sources.lo), CUCLID_PICK(sources.hi));
#else
  return __builtin_shufflevector(values, sources);
#endif
}

#include "gangs_memory.cl"

#include "gangs_math.cl"

#endif
