// Device malloc and free. The heap is an array of 16-byte cells with a bit for
// each. A block is a run of cells, the first of which holds its length; so free
// neighbours merge by themselves, and no thread ever waits for another.

typedef struct {
  uint cells; // a multiple of 128
  volatile uint used;
  uint padding[2];
  // The bits follow, and then the cells.
} cuclid_heap;

static inline volatile __global uint *
cuclid_heap_bits(__global cuclid_heap *heap, uint cell) {
  return (volatile __global uint *)(heap + 1) + cell / 32;
}

static inline __global uint4 *cuclid_heap_cells(__global cuclid_heap *heap) {
  return (__global uint4 *)cuclid_heap_bits(heap, heap->cells);
}

// The bits for the cells from `cell` up to `end` that are in the same word.
static inline uint cuclid_heap_mask(uint cell, uint end) {
  return (end - cell < 32 ? (1u << (end - cell)) - 1 : ~0u) << cell % 32;
}

static inline void cuclid_heap_release(__global cuclid_heap *heap, uint start,
                                       uint end) {
  for (uint cell = start; cell < end; cell = (cell | 31) + 1)
    atomic_and(cuclid_heap_bits(heap, cell), ~cuclid_heap_mask(cell, end));
}

// Takes all of the cells, or none if another thread has one.
static inline bool cuclid_heap_claim(__global cuclid_heap *heap, uint start,
                                     uint end) {
  for (uint cell = start; cell < end; cell = (cell | 31) + 1) {
    uint mask = cuclid_heap_mask(cell, end);
    uint before = atomic_or(cuclid_heap_bits(heap, cell), mask);
    if (before & mask) {
      atomic_and(cuclid_heap_bits(heap, cell), before | ~mask);
      cuclid_heap_release(heap, start, cell);
      return false;
    }
  }
  return true;
}

// Claims the first free run of `length` cells from `cell` on, wrapping once.
// Returns its start, or UINT_MAX.
static inline uint cuclid_heap_search(__global cuclid_heap *heap, uint cell,
                                      uint length) {
  uint run = 0;
  for (uint seen = 0; seen < heap->cells + length;) {
    if (cell == heap->cells)
      cell = run = 0;
    uint bits = *cuclid_heap_bits(heap, cell) >> cell % 32;
    uint changes = bits & 1 ? ~bits : bits;
    uint alike = min(popcount((changes & -changes) - 1), 32 - cell % 32);
    if (!(bits & 1))
      alike = min(alike, length - run);
    run = bits & 1 ? 0 : run + alike;
    cell += alike;
    seen += alike;
    if (run == length) {
      if (cuclid_heap_claim(heap, cell - length, cell))
        return cell - length;
      run = 0;
    }
  }
  return UINT_MAX;
}

CUCLID_COLD __global void *cuclid_malloc(__global cuclid_heap *heap,
                                         ulong bytes) {
  uint used = heap->used;
  if (bytes / 16 >= heap->cells - min(used, heap->cells))
    return 0;
  // Searching from the number of cells in use sends simultaneous calls to
  // different places, and keeps the end of the heap free for large blocks.
  uint length = (bytes + 15) / 16 + 1;
  used = atomic_add(&heap->used, length);
  uint start = used + length <= heap->cells
                   ? cuclid_heap_search(heap, used, length)
                   : UINT_MAX;
  if (start == UINT_MAX) {
    atomic_sub(&heap->used, length);
    return 0;
  }
  cuclid_fence();
  atomic_xchg((volatile __global uint *)(cuclid_heap_cells(heap) + start),
              length);
  return cuclid_heap_cells(heap) + start + 1;
}

CUCLID_COLD void cuclid_free(__global cuclid_heap *heap, cuclid_ptr block) {
  ulong start = (block - cuclid_tag_global(cuclid_heap_cells(heap))) / 16 - 1;
  if (start >= heap->cells) // null, for one
    return;
  uint length = atomic_xchg(
      (volatile __global uint *)(cuclid_heap_cells(heap) + start), 0);
  cuclid_fence();
  cuclid_heap_release(heap, start, start + length);
  atomic_sub(&heap->used, length);
}
