// The groups that a launch defines: the block and the grid.
#ifndef CUCLID_GROUPS_BLOCKS_H
#define CUCLID_GROUPS_BLOCKS_H

#include "../../cuda_runtime.h"

/// Waits until one thread of each of the grid's blocks has called it.
__device__ void __cuclid_grid_sync(unsigned blocks)
    __CUCLID_BUILTIN("cuclid_grid_sync:effects,log");

namespace cooperative_groups {

class thread_block {
public:
  struct arrival_token {};

  __device__ static void sync() __CUCLID_BUILTIN("cuclid_syncthreads:sync");
  __device__ static arrival_token barrier_arrive() { return {}; }
  __device__ static void barrier_wait(arrival_token &&) { sync(); }

  __device__ static unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
  __device__ static unsigned num_threads() {
    return blockDim.x * blockDim.y * blockDim.z;
  }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static dim3 thread_index() { return threadIdx; }
  __device__ static dim3 group_index() { return blockIdx; }
  __device__ static dim3 dim_threads() { return blockDim; }
  __device__ static dim3 group_dim() { return blockDim; }
};

/// Tiles of several warps bring their own shared memory, so this holds nothing.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

__device__ inline thread_block this_thread_block() { return {}; }

template <unsigned MaxBlockSize>
__device__ thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
  return {};
}

class grid_group {
public:
  struct arrival_token {};

  /// Whether the launch was cooperative.
  __device__ static bool is_valid()
      __CUCLID_BUILTIN("cuclid_is_cooperative:effects,log");

  /// Fails the launch unless it was.
  __device__ static void sync() {
    __syncthreads();
    if (thread_block::thread_rank() == 0) {
      __threadfence();
      __cuclid_grid_sync(num_blocks());
      __threadfence();
    }
    __syncthreads();
  }
  __device__ static arrival_token barrier_arrive() { return {}; }
  __device__ static void barrier_wait(arrival_token &&) { sync(); }

  __device__ static unsigned long long block_rank() {
    return ((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) *
               gridDim.x +
           blockIdx.x;
  }
  __device__ static unsigned long long num_blocks() {
    return (unsigned long long)gridDim.x * gridDim.y * gridDim.z;
  }
  __device__ static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  __device__ static unsigned long long num_threads() {
    return num_blocks() * thread_block::size();
  }
  __device__ static unsigned long long size() { return num_threads(); }
  __device__ static dim3 block_index() { return blockIdx; }
  __device__ static dim3 dim_blocks() { return gridDim; }
  __device__ static dim3 group_dim() { return gridDim; }
  __device__ static dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x,
                blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
  __device__ static dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y,
                gridDim.z * blockDim.z);
  }
};

__device__ inline grid_group this_grid() { return {}; }

} // namespace cooperative_groups

#endif
