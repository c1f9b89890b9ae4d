// The cpu target: one work-item runs a whole block, in loops over its threads.
// The launch has one work-item for each block, and gives the block's dimensions
// as its global offset.

#define CUCLID_XYZ(get) ((uint3)((uint)get(0), (uint)get(1), (uint)get(2)))
#define blockIdx CUCLID_XYZ(get_group_id)
#define blockDim CUCLID_XYZ(get_global_offset)
// A launch of empty blocks only makes the driver generate a kernel's code.
#define CUCLID_END_IF_DRY                                                      \
  if (blockDim.x == 0)                                                         \
  return
#define gridDim CUCLID_XYZ(get_num_groups)

// Consecutive threads of a block, by rank, taken a row at a time. Within a row
// only threadIdx.x changes, so that a compiler can see that it counts up.
typedef struct {
  int begin, end; // of the current row's part
  int limit;      // the end of them all
  int origin;     // the rank at which threadIdx.x is 0
  int y, z;
  int width, height;
} cuclid_rows;

// With CUCLID_WHOLE_WARPS, these spell out what a compiler needs to see that a
// warp is one row of 32, and that `threadIdx.x / 32` is the same all along it.

static inline cuclid_rows cuclid_rows_of(int begin, int limit, uint width,
                                         uint height) {
#ifdef CUCLID_WHOLE_WARPS
  width &= ~31u;
#endif
  uint row = (uint)begin < width ? 0 : begin / width;
  uint z = row < height ? 0 : row / height;
  int origin = row * width, end = min(origin + (int)width, limit);
  cuclid_rows rows = {begin, end,   limit, origin, row - z * height,
                      z,     width, height};
  return rows;
}

static inline cuclid_rows cuclid_warp_of(cuclid_rows block, int first) {
  cuclid_rows warp = cuclid_rows_of(first, min(first + 32, block.limit),
                                    block.width, block.height);
#ifdef CUCLID_WHOLE_WARPS
  warp.end = warp.limit = first + 32;
#endif
  return warp;
}

// The threadIdx.x of a lane in this row of its warp.
static inline uint cuclid_x_of(cuclid_rows row, cuclid_rows warp, int lane) {
#ifdef CUCLID_WHOLE_WARPS
  return ((warp.begin - row.origin) & ~31) | (lane & 31);
#else
  return warp.begin - row.origin + lane;
#endif
}

static inline void cuclid_next_row(cuclid_rows *rows) {
  rows->begin = rows->origin = rows->end;
  rows->end = min(rows->origin + rows->width, rows->limit);
  if (++rows->y == rows->height) {
    rows->y = 0;
    rows->z++;
  }
}

// A bit for each lane that a warp has: a block's last may be short.
static inline uint cuclid_lanes_of(cuclid_rows warp) {
  return ~0u >> (32 - (warp.limit - warp.begin));
}

// Replaces each of a warp's 32 floats with `function` of it.
#define CUCLID_FOR_ALL_LANES(function, lanes)                                  \
  for (int cuclid_part = 0; cuclid_part < 4; cuclid_part++)                    \
  vstore8(function(vload8(cuclid_part, lanes)), cuclid_part, lanes)

// The lanes of a warp that a mask has named in vain, and that mask's message.
typedef struct {
  uint lanes;
  __constant char *message;
} cuclid_missed;

// Follows an operation whose mask may name a thread that is elsewhere.
static inline void cuclid_check_mask(cuclid_missed *missed, uint absent,
                                     __constant char *message) {
  if (absent & ~missed->lanes) {
    missed->lanes |= absent;
    missed->message = message;
  }
}

// A thread that a mask named in vain may only go on to exit. Returns whether
// all is well.
static inline bool cuclid_arrive(cuclid_missed *missed, uint present,
                                 __global cuclid_log *log) {
  if (!(missed->lanes & present))
    return true;
  cuclid_trap(log, missed->message);
  return false;
}

// The resumable form's driver: one work-item runs all the fibers.

#define cuclid_start cuclid_start_fiber

// Decides who goes next. Returns whether anyone does.
static inline bool cuclid_schedule(cuclid_fiber *fibers,
                                   __global cuclid_log *log) {
  cuclid_board *board = fibers->board;
  uint threads = fibers->threads;
  for (uint first = 0; first < threads; first += 32) {
    bool moved = false;
    for (uint i = first; i < min(first + 32, threads); i++) {
      moved |= fibers[i].ready;
      cuclid_post(&fibers[i]);
    }
    if (moved)
      cuclid_resolve(board, first / 32);
  }
  uint status = cuclid_status(board, threads);
  for (uint i = 0; i < threads; i++)
    cuclid_collect(&fibers[i], status, log);
  return cuclid_goes_on(status);
}
