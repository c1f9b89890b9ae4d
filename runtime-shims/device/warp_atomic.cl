// How the lanes of warp_portable.cl meet on any driver: a vote is an atomic
// reduction into a word of local memory for each warp, between two barriers.

#define CUCLID_SLOTS(words) words

// The slots: words of local memory, which the kernel declares.
enum {
  CUCLID_COUNT = 0,    // how many threads of the block said yes
  CUCLID_PRESENT = 32, // by warp: the active lanes
  CUCLID_VOTES = 64,   // by warp: the lanes that voted yes
  CUCLID_MISSED = 96,  // by warp: lanes that a mask has named in vain
  CUCLID_VALUES = 128, // by thread, in kernels that exchange values
};

// Set in the count once the launch has failed, so that loops end.
#define CUCLID_FAILED 0x80000000u

// A thread's view of its warp. It remembers what it has told the slots, and
// only reports changes, so nothing has to be cleared between two votes.
typedef struct {
  volatile __local uint *slots;
  __global cuclid_log *log; // null if the kernel's masks need no check
  __constant char *missed;  // the message of a mask that named it in vain
  uint warp, lane;
  uint counted, present, vote, absent;
} cuclid_warp;

CUCLID_INLINE cuclid_warp cuclid_join(volatile __local uint *slots, uint words,
                                      __global cuclid_log *log) {
  uint rank = cuclid_thread_rank(), threads = cuclid_block_size();
  uint used = min(words, CUCLID_VALUES + (threads + 31) / 32 * 32);
  for (uint i = rank; i < used; i += threads)
    slots[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  cuclid_warp w = {slots, log, 0, rank / 32, rank % 32, 0, 0, 0, 0};
  return w;
}

// A thread that a mask named in vain may only go on to exit.
CUCLID_INLINE void cuclid_arrive(cuclid_warp *w, bool active) {
  if (active && w->missed) {
    atomic_or(&w->slots[CUCLID_COUNT], CUCLID_FAILED);
    cuclid_trap(w->log, w->missed);
  }
}

// Follows an operation whose mask may name a thread that is elsewhere.
CUCLID_INLINE void cuclid_check_mask(cuclid_warp *w, __constant char *message) {
  uint missed = w->slots[CUCLID_MISSED + w->warp] >> w->lane & 1;
  w->missed = missed && !w->missed ? message : w->missed;
}

// Makes this lane's bit in one of its warp's words say `now`.
CUCLID_INLINE uint cuclid_tell(cuclid_warp *w, uint slot, uint before,
                               uint now) {
  if (now != before)
    atomic_xor(&w->slots[slot + w->warp], 1u << w->lane);
  return now;
}

CUCLID_INLINE cuclid_meeting cuclid_gather(cuclid_warp *w, bool active,
                                           uint mask) {
  cuclid_arrive(w, active);
  w->present = cuclid_tell(w, CUCLID_PRESENT, w->present, active);
  barrier(CLK_LOCAL_MEM_FENCE);
  return cuclid_meet(w->lane, w->slots[CUCLID_PRESENT + w->warp] & mask,
                     w->slots[CUCLID_VOTES + w->warp],
                     w->slots + CUCLID_VALUES + w->warp * 32);
}

CUCLID_INLINE cuclid_meeting cuclid_gather_votes(cuclid_warp *w, bool active,
                                                 uint mask, uint named, int yes,
                                                 int deciding) {
  w->vote = cuclid_tell(w, CUCLID_VOTES, w->vote, active && yes);
  return cuclid_gather(w, active, mask);
}

CUCLID_INLINE cuclid_meeting cuclid_gather_values(cuclid_warp *w, bool active,
                                                  uint mask, uint value,
                                                  bool counts) {
  w->slots[CUCLID_VALUES + w->warp * 32 + w->lane] = active ? value : 0;
  return cuclid_gather(w, active, mask);
}

CUCLID_INLINE void cuclid_part(cuclid_warp *w, bool active, uint absent) {
  if (w->log && active && absent & ~w->absent) {
    w->absent |= absent;
    atomic_or(&w->slots[CUCLID_MISSED + w->warp], absent);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

CUCLID_INLINE int cuclid_count(cuclid_warp *w, uint yes) {
  if (yes != w->counted)
    atomic_add(&w->slots[CUCLID_COUNT], yes - w->counted);
  w->counted = yes;
  barrier(CLK_LOCAL_MEM_FENCE);
  int count = w->slots[CUCLID_COUNT];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return max(count, 0);
}

// Does any thread of the block want another round?
CUCLID_INLINE bool cuclid_block_any(cuclid_warp *w, bool active) {
  return cuclid_count(w, active) != 0;
}
