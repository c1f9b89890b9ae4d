// What each warp operation gives, once the lanes have met. How they meet is up
// to the target.

// Memory in which the threads of a block post values for each other.
#ifdef CUCLID_CPU
#define CUCLID_POSTED __private
#else
#define CUCLID_POSTED volatile __local
#endif

// PoCL cannot compile a barrier in a function that is not inlined, nor Oclgrind
// a returned struct that stays in memory.
#define CUCLID_INLINE static inline __attribute__((always_inline))

// Why a launch fails if the mask at `where` cannot be satisfied.
#define CUCLID_MASK_AT(where)                                                  \
  where ": the mask names a thread that went to another barrier or warp "      \
        "operation instead"

// At a block's barrier, `group` and `votes` count threads.
typedef struct {
  uint lane;
  uint group;                 // a bit for each lane that takes part
  uint votes;                 // a bit for each lane whose predicate is true
  CUCLID_POSTED uint *values; // by lane; zero for lanes that have exited
} cuclid_meeting;

CUCLID_INLINE cuclid_meeting cuclid_meet(uint lane, uint group, uint votes,
                                         CUCLID_POSTED uint *values) {
  cuclid_meeting m = {lane, group, votes, values};
  return m;
}

CUCLID_INLINE int cuclid_syncthreads_count_of(cuclid_meeting m) {
  return m.votes;
}
CUCLID_INLINE int cuclid_syncthreads_and_of(cuclid_meeting m) {
  return m.votes == m.group;
}
CUCLID_INLINE int cuclid_syncthreads_or_of(cuclid_meeting m) {
  return m.votes != 0;
}

CUCLID_INLINE uint cuclid_activemask_of(cuclid_meeting m) { return m.group; }
CUCLID_INLINE uint cuclid_ballot_of(cuclid_meeting m) {
  return m.votes & m.group;
}
CUCLID_INLINE int cuclid_any_of(cuclid_meeting m) {
  return cuclid_ballot_of(m) != 0;
}
CUCLID_INLINE int cuclid_all_of(cuclid_meeting m) {
  return cuclid_ballot_of(m) == m.group;
}
CUCLID_INLINE int cuclid_uni_of(cuclid_meeting m) {
  return cuclid_all_of(m) || !cuclid_any_of(m);
}

// A shuffle cuts the warp into segments of `width` lanes. A lane whose source
// lies past its segment, or for `up` before it, keeps its own value.
// These give the source, for one lane or for a vector of them.
#define CUCLID_SHUFFLE_SOURCES(Specifiers, T, prefix)                          \
  Specifiers T prefix##unless_past(T lane, T source, T width) {                \
    return source <= ((lane | ~(32 - width)) & 31) ? source : lane;            \
  }                                                                            \
  Specifiers T prefix##shfl_source(T lane, T source, T width) {                \
    return (lane & (32 - width) & 31) | (source & ~(32 - width) & 31);         \
  }                                                                            \
  Specifiers T prefix##shfl_up_source(T lane, T delta, T width) {              \
    return lane >= (lane & (32 - width) & 31) + (delta & 31)                   \
               ? lane - (delta & 31)                                           \
               : lane;                                                         \
  }                                                                            \
  Specifiers T prefix##shfl_down_source(T lane, T delta, T width) {            \
    return prefix##unless_past(lane, lane + (delta & 31), width);              \
  }                                                                            \
  Specifiers T prefix##shfl_xor_source(T lane, T bits, T width) {              \
    return prefix##unless_past(lane, lane ^ (bits & 31), width);               \
  }
CUCLID_SHUFFLE_SOURCES(CUCLID_INLINE, uint, cuclid_)

#define CUCLID_SHUFFLE_OF(name)                                                \
  CUCLID_INLINE uint cuclid_##name##_of(cuclid_meeting m, uint which,          \
                                        int width) {                           \
    return m.values[cuclid_##name##_source(m.lane, which, width)];             \
  }
CUCLID_SHUFFLE_OF(shfl)
CUCLID_SHUFFLE_OF(shfl_up)
CUCLID_SHUFFLE_OF(shfl_down)
CUCLID_SHUFFLE_OF(shfl_xor)

CUCLID_INLINE uint cuclid_match_any_of(cuclid_meeting m) {
  uint own = m.values[m.lane], same = 0;
  for (uint lane = 0; lane < 32; lane++)
    same |= (uint)(m.values[lane] == own) << lane;
  return same & m.group;
}
CUCLID_INLINE uint cuclid_match_all_of(cuclid_meeting m) {
  return cuclid_match_any_of(m) == m.group ? m.group : 0;
}

#define CUCLID_REDUCE(name, type, identity, combined)                          \
  CUCLID_INLINE uint cuclid_reduce_##name##_of(cuclid_meeting m) {             \
    type a = identity;                                                         \
    for (uint lane = 0; lane < 32; lane++) {                                   \
      type b = m.group >> lane & 1 ? (type)m.values[lane] : (type)identity;    \
      a = combined;                                                            \
    }                                                                          \
    return a;                                                                  \
  }

CUCLID_REDUCE(add, uint, 0, a + b)
CUCLID_REDUCE(min, int, INT_MAX, min(a, b))
CUCLID_REDUCE(max, int, INT_MIN, max(a, b))
CUCLID_REDUCE(umin, uint, UINT_MAX, min(a, b))
CUCLID_REDUCE(umax, uint, 0, max(a, b))
CUCLID_REDUCE(and, uint, UINT_MAX, (a & b))
CUCLID_REDUCE(or, uint, 0, a | b)
CUCLID_REDUCE(xor, uint, 0, a ^ b)
#undef CUCLID_REDUCE

#ifndef CUCLID_CPU
CUCLID_INLINE uint cuclid_thread_rank(void) {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
CUCLID_INLINE uint cuclid_block_size(void) {
  return blockDim.x * blockDim.y * blockDim.z;
}
#endif
