// The resumable form. Each thread is a fiber: it runs to its next sync point,
// says what it waits for, and returns. Between two rounds the block decides
// whose wait is over, as an NVIDIA scheduler would.

// What a fiber waits for. A warp operation with a mask has a code of its own,
// from CUCLID_FOR_MASK up.
enum {
  CUCLID_EXITED,
  CUCLID_FOR_BLOCK, // every thread that has not exited, at any barrier
  CUCLID_FOR_SITE,  // its turn: the warp's earliest site goes first
  CUCLID_FOR_REST,  // nothing else in the warp being able to go on
  CUCLID_FOR_MASK,  // the lanes of its mask, at the same operation and mask
};

// The state of a warp, or of the block, after a round.
enum {
  CUCLID_MOVING = 1,     // some fibers can go on
  CUCLID_AT_BARRIER = 2, // some wait for the block
  CUCLID_STUCK = 4,      // some wait for a mask that is not complete
};

typedef struct {
  uint live, going, together, votes, status;
} cuclid_verdict;

typedef struct {
  uint waits[1024]; // the site, times 256, plus what it waits for
  uint masks[1024];
  uint values[1024];
  cuclid_verdict warps[32];
} cuclid_board;

typedef struct {
  CUCLID_POSTED cuclid_board *board;
  __constant char *message; // in case the wait can never end
  uint rank, threads;
  uint site, wait, mask, value;
  uint ready, group, votes;
} cuclid_fiber;

static inline void cuclid_start_fiber(cuclid_fiber *f,
                                      CUCLID_POSTED cuclid_board *board,
                                      uint rank, uint threads) {
  // The last thread speaks for the lanes that its warp lacks.
  for (uint i = threads; rank == threads - 1 && i % 32; i++)
    board->waits[i] = board->masks[i] = board->values[i] = CUCLID_EXITED;
  *f = (cuclid_fiber){
      .board = board, .rank = rank, .threads = threads, .ready = true};
}

// For the thread's own code.

// If it returns without saying that it waits, it has exited.
static inline bool cuclid_take_turn(cuclid_fiber *f) {
  if (f->ready) {
    f->wait = CUCLID_EXITED;
    f->value = 0;
  }
  return f->ready;
}

static inline uint cuclid_site(cuclid_fiber *f) { return f->site; }

// So that the function to be called starts at its top.
static inline void cuclid_begin_call(cuclid_fiber *f) { f->site = 0; }

static inline bool cuclid_is_waiting(cuclid_fiber *f) {
  return f->wait != CUCLID_EXITED;
}

static inline void cuclid_wait(cuclid_fiber *f, uint site, uint wait,
                               uint value) {
  f->site = site;
  f->wait = wait;
  f->value = value;
}

static inline void cuclid_wait_for_mask(cuclid_fiber *f, uint site,
                                        uint operation, uint value, uint mask,
                                        __constant char *message) {
  cuclid_wait(f, site, CUCLID_FOR_MASK + operation, value);
  f->mask = mask;
  f->message = message;
}

CUCLID_INLINE cuclid_meeting cuclid_met(cuclid_fiber *f) {
  return cuclid_meet(f->rank % 32, f->group, f->votes,
                     f->board->values + f->rank / 32 * 32);
}

// For the driver, in this order.

static inline void cuclid_post(cuclid_fiber *f) {
  f->board->waits[f->rank] = f->site << 8 | f->wait;
  f->board->masks[f->rank] = f->mask;
  f->board->values[f->rank] = f->value;
}

static inline uint cuclid_first_lane(uint lanes) {
  return 31 - clz(lanes & -lanes);
}

// Those of `lanes` whose word agrees with `like` in the bits of `care`.
static inline uint cuclid_lanes_like(CUCLID_POSTED uint *words, uint lanes,
                                     uint like, uint care) {
  uint same = 0;
  for (uint lane = 0; lane < 32; lane++)
    same |= (uint)(((words[lane] ^ like) & care) == 0) << lane;
  return same & lanes;
}

static inline uint cuclid_earliest(CUCLID_POSTED uint *waits, uint lanes) {
  uint earliest = UINT_MAX;
  for (; lanes; lanes &= lanes - 1)
    earliest = min(earliest, waits[cuclid_first_lane(lanes)]);
  return earliest;
}

// Decides which lanes of one warp go on.
static inline void cuclid_resolve(CUCLID_POSTED cuclid_board *board,
                                  uint warp) {
  CUCLID_POSTED uint *waits = board->waits + warp * 32;
  CUCLID_POSTED uint *masks = board->masks + warp * 32;
  uint live = ~cuclid_lanes_like(waits, ~0u, CUCLID_EXITED, 255);
  uint at_barrier = cuclid_lanes_like(waits, live, CUCLID_FOR_BLOCK, 255);
  uint at_site = cuclid_lanes_like(waits, live, CUCLID_FOR_SITE, 255);
  uint yielding = cuclid_lanes_like(waits, live, CUCLID_FOR_REST, 255);
  uint masked = live & ~(at_barrier | at_site | yielding);

  uint going = 0;
  for (uint left = masked; left;) {
    uint lane = cuclid_first_lane(left), mask = masks[lane];
    uint here = cuclid_lanes_like(waits, left, waits[lane], 255) &
                cuclid_lanes_like(masks, left, mask, ~0u);
    if (!(mask & live & ~here))
      going |= here;
    left &= ~here;
  }

  uint site = cuclid_earliest(waits, at_site), together = 0;
  if (site < cuclid_earliest(waits, going))
    together = cuclid_lanes_like(waits, at_site, site, ~0u);
  going |= together;
  if (!going)
    going = yielding;

  CUCLID_POSTED cuclid_verdict *verdict = &board->warps[warp];
  verdict->live = live;
  verdict->going = going;
  verdict->together = together;
  verdict->votes = ~cuclid_lanes_like(board->values + warp * 32, ~0u, 0, ~0u);
  verdict->status = (going ? CUCLID_MOVING : 0) |
                    (at_barrier ? CUCLID_AT_BARRIER : 0) |
                    (masked & ~going ? CUCLID_STUCK : 0);
}

// The block's state in the low byte; then, 12 bits each, how many of its
// threads are alive, and how many of those vote yes.
static inline uint cuclid_status(CUCLID_POSTED cuclid_board *board,
                                 uint threads) {
  uint status = 0;
  for (uint warp = 0; warp * 32 < threads; warp++) {
    CUCLID_POSTED cuclid_verdict *verdict = &board->warps[warp];
    status |= verdict->status;
    status += popcount(verdict->live) << 8 | popcount(verdict->votes) << 20;
  }
  return status;
}

static inline bool cuclid_goes_on(uint status) {
  return status & CUCLID_MOVING || (status & 255) == CUCLID_AT_BARRIER;
}

static inline void cuclid_collect(cuclid_fiber *f, uint status,
                                  __global cuclid_log *log) {
  CUCLID_POSTED cuclid_verdict *verdict = &f->board->warps[f->rank / 32];
  if (f->wait == CUCLID_FOR_BLOCK) {
    f->ready = (status & 255) == CUCLID_AT_BARRIER;
    f->group = status >> 8 & 0xfff;
    f->votes = status >> 20;
    return;
  }
  bool masked = f->wait >= CUCLID_FOR_MASK;
  f->ready = verdict->going >> f->rank % 32 & 1;
  f->group = masked ? f->mask & verdict->live : verdict->together;
  f->votes = verdict->votes;
  if (masked && !(status & CUCLID_MOVING))
    cuclid_trap(log, f->message);
}
