// Translated by Cuclid from main.cu, for CPUs; build with -D CUCLID_CPU.

#include "cuclid.cl"

static int twice(int x) { return 2 * x; }

static inline __attribute__((always_inline)) void fill_thread(__global int *out) {
  out[0] = twice(1);
  out[1] = out[0] + 1;
  out[2] = out[1] + 1;
  out[3] = 7;
}

__attribute__((noinline)) void fill_block(__global int *out, uint block_dim_x, uint block_dim_y,
                                          uint block_dim_z) {
  cuclid_rows block =
      cuclid_rows_of(0, block_dim_x * block_dim_y * block_dim_z, block_dim_x, block_dim_y);
  int rank;
  for (rank = 0; rank < block.limit; rank++) fill_thread(out);
}

__kernel void fill(__global int *out) { fill_block(out, blockDim.x, blockDim.y, blockDim.z); }
