// Warps in plain OpenCL: a thread is a work-item, and lanes meet in local
// memory. Every warp operation is: post and gather; read the result; part.
//
// Every work-item of the group must make each call. Those that the CUDA program
// would not have brought there pass `active` as false, and take no part.

// Stands for a `deciding` vote, 0 or 1, where the result needs every lane's.
#define CUCLID_NO_VOTE (-1)

#ifdef CUCLID_BANK_THREADS
#include "warp_banked.cl"
#else
#include "warp_atomic.cl"
#endif

// Block-wide operations.

CUCLID_INLINE int cuclid_syncthreads_count(cuclid_warp *w, bool active,
                                           int yes) {
  cuclid_arrive(w, active);
  return cuclid_count(w, active && yes);
}
CUCLID_INLINE int cuclid_syncthreads_or(cuclid_warp *w, bool active, int yes) {
  return cuclid_syncthreads_count(w, active, yes) != 0;
}
CUCLID_INLINE int cuclid_syncthreads_and(cuclid_warp *w, bool active, int yes) {
  return cuclid_syncthreads_count(w, active, !yes) == 0;
}

CUCLID_INLINE void cuclid_syncwarp(cuclid_warp *w, bool active, uint mask) {
  cuclid_part(w, active, mask & ~cuclid_gather(w, active, mask).group);
}

// Votes.

CUCLID_INLINE cuclid_meeting cuclid_vote(cuclid_warp *w, bool active, uint mask,
                                         uint named, int yes, int deciding) {
  cuclid_meeting m = cuclid_gather_votes(w, active, mask, named, yes, deciding);
  cuclid_part(w, active, named & ~m.group);
  return m;
}

#define CUCLID_VOTE(type, name, deciding)                                      \
  CUCLID_INLINE type cuclid_##name##_sync(cuclid_warp *w, bool active,         \
                                          uint mask, int yes) {                \
    return cuclid_##name##_of(                                                 \
        cuclid_vote(w, active, mask, mask, yes, deciding));                    \
  }                                                                            \
  CUCLID_INLINE type cuclid_##name(cuclid_warp *w, bool active, int yes) {     \
    return cuclid_##name##_of(cuclid_vote(w, active, ~0u, 0, yes, deciding));  \
  }

CUCLID_VOTE(int, any, 1)
CUCLID_VOTE(int, all, 0)
CUCLID_VOTE(int, uni, CUCLID_NO_VOTE)
CUCLID_VOTE(uint, ballot, CUCLID_NO_VOTE)
#undef CUCLID_VOTE

CUCLID_INLINE uint cuclid_activemask(cuclid_warp *w, bool active) {
  cuclid_meeting m = cuclid_gather(w, active, ~0u);
  cuclid_part(w, active, 0);
  return cuclid_activemask_of(m);
}

// Operations that exchange values.

// The result `counts` the lanes if it depends on which of them take part.
#define CUCLID_EXCHANGE(result, counts)                                        \
  cuclid_meeting m = cuclid_gather_values(w, active, mask, value, counts);     \
  value = result;                                                              \
  cuclid_part(w, active, mask & ~m.group);                                     \
  return value;

#define CUCLID_SHUFFLE(name)                                                   \
  CUCLID_INLINE uint cuclid_##name##_sync(cuclid_warp *w, bool active,         \
                                          uint mask, uint value, uint lane,    \
                                          int width) {                         \
    CUCLID_EXCHANGE(cuclid_##name##_of(m, lane, width), false)                 \
  }

#define CUCLID_COMBINE(name)                                                   \
  CUCLID_INLINE uint cuclid_##name##_sync(cuclid_warp *w, bool active,         \
                                          uint mask, uint value) {             \
    CUCLID_EXCHANGE(cuclid_##name##_of(m), true)                               \
  }

CUCLID_SHUFFLE(shfl)
CUCLID_SHUFFLE(shfl_up)
CUCLID_SHUFFLE(shfl_down)
CUCLID_SHUFFLE(shfl_xor)
CUCLID_COMBINE(match_any)
CUCLID_COMBINE(match_all)
CUCLID_COMBINE(reduce_add)
CUCLID_COMBINE(reduce_min)
CUCLID_COMBINE(reduce_max)
CUCLID_COMBINE(reduce_umin)
CUCLID_COMBINE(reduce_umax)
CUCLID_COMBINE(reduce_and)
CUCLID_COMBINE(reduce_or)
CUCLID_COMBINE(reduce_xor)
#undef CUCLID_COMBINE
#undef CUCLID_SHUFFLE
#undef CUCLID_EXCHANGE

// The resumable form's driver: each work-item runs one fiber.

CUCLID_INLINE void cuclid_start(cuclid_fiber *f,
                                volatile __local cuclid_board *board) {
  cuclid_start_fiber(f, board, cuclid_thread_rank(), cuclid_block_size());
}

// Decides who goes next. Returns whether anyone does.
CUCLID_INLINE bool cuclid_schedule(cuclid_fiber *f, __global cuclid_log *log) {
  barrier(CLK_LOCAL_MEM_FENCE);
  cuclid_post(f);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (f->rank % 32 == 0)
    cuclid_resolve(f->board, f->rank / 32);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  uint status = cuclid_status(f->board, f->threads);
  cuclid_collect(f, status, log);
  return cuclid_goes_on(status);
}
