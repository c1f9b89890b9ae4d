// The runtime's kernels that keep a replica of managed memory, and the memory
// itself, in step. They work in cells of 16 bytes, with a grid of any size.
#include "cuclid.cl"

// In pinned memory, for the host to read at any time.
typedef struct {
  uint started, work;
} cuclid_progress;

// `twin` may be 0. Unless `ticket` is, the host learns of it before any of
// `from` is read.
__kernel void cuclid_take(ulong replica, ulong twin, ulong from, ulong cells,
                          ulong progress, uint ticket) {
  if (ticket && get_local_id(0) == 0) {
    ((volatile __global cuclid_progress *)progress)->started = ticket;
    cuclid_fence_system();
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (size_t i = get_global_id(0); i < cells; i += get_global_size(0)) {
    uint4 cell = ((__global uint4 *)from)[i];
    ((__global uint4 *)replica)[i] = cell;
    if (twin)
      ((__global uint4 *)twin)[i] = cell;
  }
}

// The host may be writing to the pieces that did not change.
#define CUCLID_GIVE_PIECES(Piece)                                              \
  {                                                                            \
    enum { count = sizeof(uint4) / sizeof(Piece) };                            \
    union {                                                                    \
      uint4 cell;                                                              \
      Piece pieces[count];                                                     \
    } is = {now}, was = {before};                                              \
    uint changed = 0;                                                          \
    for (int k = 0; k < count; k++)                                            \
      changed += is.pieces[k] != was.pieces[k];                                \
    if (changed < count) {                                                     \
      for (int k = 0; k < count; k++)                                          \
        if (is.pieces[k] != was.pieces[k])                                     \
          ((volatile __global Piece *)to)[k] = is.pieces[k];                   \
      return changed * CUCLID_CELLS_FOR_A_PIECE;                               \
    }                                                                          \
    break;                                                                     \
  }

// Returns its cost, as the number of cells that the bus would carry meanwhile.
static inline uint cuclid_give_cell(__global uint4 *to, uint4 now, uint4 before,
                                    uint grain) {
  enum { CUCLID_CELLS_FOR_A_PIECE = 4 };
  switch (grain) {
  case 1:
    CUCLID_GIVE_PIECES(uchar)
  case 2:
    CUCLID_GIVE_PIECES(ushort)
  case 4:
    CUCLID_GIVE_PIECES(uint)
  case 8:
    CUCLID_GIVE_PIECES(ulong)
  }
  *to = now;
  return 1;
}

// Writes back each piece of `grain` bytes in which the replica differs from its
// twin. Adds the cost to `*work`, in units of 1 KB, and tells the host what
// that had come to before.
__kernel void cuclid_give(ulong replica, ulong twin, ulong to, ulong cells,
                          ulong progress, uint grain, ulong work) {
  __local uint cost;
  if (get_global_id(0) == 0)
    ((__global cuclid_progress *)progress)->work = *(__global uint *)work;
  if (get_local_id(0) == 0)
    cost = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint own = 0;
  for (size_t i = get_global_id(0); i < cells; i += get_global_size(0)) {
    uint4 now = ((__global uint4 *)replica)[i];
    uint4 before = ((__global uint4 *)twin)[i];
    if (any(now != before)) {
      ((__global uint4 *)twin)[i] = now;
      own += cuclid_give_cell((__global uint4 *)to + i, now, before, grain);
    }
  }
  if (own)
    atomic_add(&cost, own);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0 && cost >= 64)
    atomic_add((__global uint *)work, cost / 64);
}
