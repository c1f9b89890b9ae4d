// Warps on NVIDIA: the hardware's own instructions, as inline PTX.

#define CUCLID_BARRIER(name, body)                                             \
  static inline int cuclid_syncthreads_##name(int yes) {                       \
    int result;                                                                \
    __asm__ volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; " body " }"     \
                     : "=r"(result)                                            \
                     : "r"(yes)                                                \
                     : "memory");                                              \
    return result;                                                             \
  }

CUCLID_BARRIER(count, "bar.red.popc.u32 %0, 0, p;")
CUCLID_BARRIER(and, "bar.red.and.pred q, 0, p; selp.u32 %0, 1, 0, q;")
CUCLID_BARRIER(or, "bar.red.or.pred q, 0, p; selp.u32 %0, 1, 0, q;")
#undef CUCLID_BARRIER

static inline void cuclid_syncwarp(uint mask) {
  __asm__ volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
}

static inline uint cuclid_activemask(void) {
  uint mask;
  __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
  return mask;
}

#define CUCLID_VOTE(type, name, body)                                          \
  static inline type cuclid_##name##_sync(uint mask, int yes) {                \
    type result;                                                               \
    __asm__ volatile("{ .reg .pred p, q; setp.ne.u32 p, %1, 0; " body " }"     \
                     : "=r"(result)                                            \
                     : "r"(yes), "r"(mask));                                   \
    return result;                                                             \
  }                                                                            \
  static inline type cuclid_##name(int yes) {                                  \
    return cuclid_##name##_sync(cuclid_activemask(), yes);                     \
  }

CUCLID_VOTE(int, any, "vote.sync.any.pred q, p, %2; selp.u32 %0, 1, 0, q;")
CUCLID_VOTE(int, all, "vote.sync.all.pred q, p, %2; selp.u32 %0, 1, 0, q;")
CUCLID_VOTE(int, uni, "vote.sync.uni.pred q, p, %2; selp.u32 %0, 1, 0, q;")
CUCLID_VOTE(uint, ballot, "vote.sync.ballot.b32 %0, p, %2;")
#undef CUCLID_VOTE

#define CUCLID_SHUFFLE(name, mode, clamp)                                      \
  static inline uint cuclid_##name##_sync(uint mask, uint value, uint lane,    \
                                          int width) {                         \
    uint result;                                                               \
    __asm__ volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"              \
                     : "=r"(result)                                            \
                     : "r"(value), "r"(lane), "r"((32 - width) << 8 | clamp),  \
                       "r"(mask));                                             \
    return result;                                                             \
  }

CUCLID_SHUFFLE(shfl, "idx", 31)
CUCLID_SHUFFLE(shfl_up, "up", 0)
CUCLID_SHUFFLE(shfl_down, "down", 31)
CUCLID_SHUFFLE(shfl_xor, "bfly", 31)
#undef CUCLID_SHUFFLE

#define CUCLID_COMBINE(name, instruction)                                      \
  static inline uint cuclid_##name##_sync(uint mask, uint value) {             \
    uint result;                                                               \
    __asm__ volatile(instruction " %0, %1, %2;"                                \
                     : "=r"(result)                                            \
                     : "r"(value), "r"(mask));                                 \
    return result;                                                             \
  }

CUCLID_COMBINE(match_any, "match.any.sync.b32")
CUCLID_COMBINE(match_all, "match.all.sync.b32")
CUCLID_COMBINE(reduce_add, "redux.sync.add.u32")
CUCLID_COMBINE(reduce_min, "redux.sync.min.s32")
CUCLID_COMBINE(reduce_max, "redux.sync.max.s32")
CUCLID_COMBINE(reduce_umin, "redux.sync.min.u32")
CUCLID_COMBINE(reduce_umax, "redux.sync.max.u32")
CUCLID_COMBINE(reduce_and, "redux.sync.and.b32")
CUCLID_COMBINE(reduce_or, "redux.sync.or.b32")
CUCLID_COMBINE(reduce_xor, "redux.sync.xor.b32")
#undef CUCLID_COMBINE
