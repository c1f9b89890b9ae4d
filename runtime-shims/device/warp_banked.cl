// How the lanes of warp_portable.cl meet where the driver's barriers are sound.
// Each thread posts in cells of its own, and operations take turns in two banks
// of those. So one barrier does for each, and nothing is cleared: by the time
// that a bank is written again, all have passed the barrier after reading it.
//
// CUCLID_BANK_THREADS is at least the size of the block, and a multiple of 32.

// The slots: words of local memory, which the kernel declares.
enum {
  CUCLID_ROUND = 0,   // by bank: the last round that some thread wanted
  CUCLID_FAILED = 2,  // by bank: set once the launch has failed, so loops end
  CUCLID_COUNT = 4,   // how many threads of the block said yes
  CUCLID_MISSED = 8,  // by warp: lanes that a mask has named in vain
  CUCLID_SEEN = 40,   // by warp and bank: the last round that a lane spoke up
  CUCLID_FLAGS = 104, // by bank and thread, a byte: is it active; does it agree
  CUCLID_VALUES = CUCLID_FLAGS + CUCLID_BANK_THREADS / 2, // by bank and thread
};

// warp_atomic.cl needs over 128 `words` in kernels that exchange values.
#define CUCLID_SLOTS(words)                                                    \
  (CUCLID_VALUES + (words > 128) * 2 * CUCLID_BANK_THREADS)

typedef struct {
  __local uint *slots;
  __global cuclid_log *log; // null if the kernel's masks need no check
  __constant char *missed;  // the message of a mask that named it in vain
  uint warp, lane;
  uint bank; // 0 or CUCLID_BANK_THREADS
  uint round, counted, absent;
  bool failed;
} cuclid_warp;

// A lane's byte is in word `lane % 8` of its warp's eight, and has a bit of its
// own in each nibble. So a few ors of those words give a bit for each lane.
CUCLID_INLINE __local uchar *cuclid_flags(cuclid_warp *w, uint bank,
                                          uint lane) {
  return (__local uchar *)(w->slots + CUCLID_FLAGS) + bank + w->warp * 32 +
         lane % 8 * 4 + lane / 8;
}

CUCLID_INLINE __local uint *cuclid_values(cuclid_warp *w, uint bank) {
  return w->slots + CUCLID_VALUES + bank + w->warp * 32;
}

CUCLID_INLINE cuclid_warp cuclid_join(__local uint *slots, uint words,
                                      __global cuclid_log *log) {
  uint rank = cuclid_thread_rank(), threads = cuclid_block_size();
  cuclid_warp w = {slots, log, 0, rank / 32, rank % 32, 0, 0, 0, 0, false};
  if (rank == 0) {
    *(__local uint4 *)slots = 0;
    slots[CUCLID_COUNT] = 0;
  }
  if (w.lane == 0) {
    ((__local uint2 *)(slots + CUCLID_SEEN))[w.warp] = 0;
    slots[CUCLID_MISSED + w.warp] = 0;
  }
  // The lanes that a short warp lacks never post.
  if (threads % 32 && rank == threads - 1)
    for (uint lane = w.lane + 1; lane < 32; lane++)
      for (uint bank = 0; bank <= CUCLID_BANK_THREADS;
           bank += CUCLID_BANK_THREADS) {
        *cuclid_flags(&w, bank, lane) = 0;
        if (words > 128)
          cuclid_values(&w, bank)[lane] = 0;
      }
  barrier(CLK_LOCAL_MEM_FENCE);
  return w;
}

// A thread that a mask named in vain may only go on to exit.
CUCLID_INLINE void cuclid_arrive(cuclid_warp *w, bool active) {
  if (active && w->missed) {
    w->failed = true;
    cuclid_trap(w->log, w->missed);
  }
}

// Follows an operation whose mask may name a thread that is elsewhere.
CUCLID_INLINE void cuclid_check_mask(cuclid_warp *w, __constant char *message) {
  barrier(CLK_LOCAL_MEM_FENCE);
  uint missed = w->slots[CUCLID_MISSED + w->warp] >> w->lane & 1;
  w->missed = missed && !w->missed ? message : w->missed;
}

CUCLID_INLINE void cuclid_post_flags(cuclid_warp *w, bool active, int yes) {
  cuclid_arrive(w, active);
  *cuclid_flags(w, w->bank, w->lane) = (active ? yes ? 0x11 : 0x10 : 0)
                                       << w->lane % 4;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

CUCLID_INLINE cuclid_meeting cuclid_read_flags(cuclid_warp *w, uint mask) {
  __local uint4 *words = (__local uint4 *)cuclid_flags(w, w->bank, 0);
  uint4 first = words[0], second = words[1];
  uint low = first.x | first.y | first.z | first.w;
  uint high = second.x | second.y | second.z | second.w;
  return cuclid_meet(w->lane, bitselect(low >> 4, high, 0xf0f0f0f0) & mask,
                     bitselect(low, high << 4, 0xf0f0f0f0),
                     cuclid_values(w, w->bank));
}

CUCLID_INLINE cuclid_meeting cuclid_gather(cuclid_warp *w, bool active,
                                           uint mask) {
  cuclid_post_flags(w, active, 0);
  return cuclid_read_flags(w, mask);
}

// Where one vote decides for a whole warp, one word does for its lanes: all
// that cast that vote store the same there.
CUCLID_INLINE cuclid_meeting cuclid_gather_votes(cuclid_warp *w, bool active,
                                                 uint mask, uint named, int yes,
                                                 int deciding) {
  if (deciding == CUCLID_NO_VOTE) {
    cuclid_post_flags(w, active, yes);
    return cuclid_read_flags(w, mask);
  }
  __local uint *seen = w->slots + CUCLID_SEEN + w->warp * 2 + ++w->round % 2;
  if (active && !yes == !deciding)
    *seen = w->round;
  cuclid_post_flags(w, active, yes);
  if (mask != ~0u || (named && w->log))
    return cuclid_read_flags(w, mask);
  return cuclid_meet(w->lane, ~0u, (*seen == w->round) == deciding ? ~0u : 0,
                     0);
}

CUCLID_INLINE cuclid_meeting cuclid_gather_values(cuclid_warp *w, bool active,
                                                  uint mask, uint value,
                                                  bool counts) {
  __local uint *values = cuclid_values(w, w->bank);
  values[w->lane] = active ? value : 0;
  if (counts || w->log)
    return cuclid_gather(w, active, mask);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return cuclid_meet(w->lane, mask, 0, values);
}

CUCLID_INLINE void cuclid_part(cuclid_warp *w, bool active, uint absent) {
  if (w->log && active && absent & ~w->absent) {
    w->absent |= absent;
    atomic_or(&w->slots[CUCLID_MISSED + w->warp], absent);
  }
  w->bank ^= CUCLID_BANK_THREADS;
}

CUCLID_INLINE int cuclid_count(cuclid_warp *w, uint yes) {
  if (yes != w->counted)
    atomic_add(&w->slots[CUCLID_COUNT], yes - w->counted);
  w->counted = yes;
  if (w->failed)
    atomic_or(&w->slots[CUCLID_COUNT], 0x80000000u);
  barrier(CLK_LOCAL_MEM_FENCE);
  int count = w->slots[CUCLID_COUNT];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return max(count, 0);
}

// Does any thread of the block want another round? All that do store the same.
CUCLID_INLINE bool cuclid_block_any(cuclid_warp *w, bool active) {
  uint bank = ++w->round % 2;
  if (active)
    w->slots[CUCLID_ROUND + bank] = w->round;
  if (w->failed)
    w->slots[CUCLID_FAILED + bank] = 1;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return w->slots[CUCLID_ROUND + bank] == w->round &&
         !(w->log && w->slots[CUCLID_FAILED + bank]);
}
