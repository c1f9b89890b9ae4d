// A mask that cannot name a lane which went another way keeps the masked form, even in a loop.
// RUN: %translate --remarks 2>&1 | grep 'remark: kernel' | FileCheck %s
// RUN: FileCheck %s --check-prefix=ROWS --implicit-check-not=__kernel < %t/out/input.resumable.cl
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
#define ROUNDS for (int r = 0; r < n; r++)
#define T threadIdx.x

// CHECK-DAG: 'present' takes the masked
__global__ void present(int *a, int n) {
  ROUNDS if (a[T] > r) a[T] = __shfl_sync(__activemask(), a[T], 0);
}

// CHECK-DAG: 'coalesced' takes the masked
__global__ void coalesced(int *a, int n) {
  ROUNDS if (a[T] > r) {
    cg::coalesced_group group = cg::coalesced_threads();
    a[T] = group.shfl(a[T], 0);
  }
}

// CHECK-DAG: 'voted' takes the masked
__global__ void voted(int *a, int n) {
  ROUNDS {
    int value = a[T];
    unsigned mask = __ballot_sync(~0u, value < r);
    if (value >= r)
      continue;
    a[T] = __shfl_sync(mask, value, 0);
  }
}

// CHECK-DAG: 'barrier_between' takes the masked
__global__ void barrier_between(int *a, int n, unsigned mask) {
  ROUNDS {
    if (a[T] > r)
      a[T] = __shfl_sync(mask, a[T], 0);
    __syncthreads();
  }
}

// CHECK-DAG: 'other_constants' takes the masked
__global__ void other_constants(int *a) {
  if (a[T])
    a[T] = __shfl_sync(0xffff, 1, 0);
  else
    a[T] = __shfl_sync(0xffff0000, 2, 16);
}

// CHECK-DAG: 'by_vote' takes the masked
__global__ void by_vote(int *a, int n) {
  ROUNDS if (__any_sync(~0u, a[T] > r)) a[T] = __shfl_sync(~0u, a[T], 0);
}

// CHECK-DAG: 'narrowing' takes the masked
__global__ void narrowing(int *a) {
  for (unsigned running = ~0u;;) {
    while (__any_sync(running, a[T] % 3))
      a[T]--;
    int left = a[T] /= 2;
    running = __ballot_sync(running, left != 0);
    if (left == 0)
      break;
  }
  a[T] = __any_sync(~0u, T == 1);
}

// These two hold only where rows are whole tiles, so other blocks get a second text.
// CHECK-DAG: 'tiles' takes the masked
// ROWS: __kernel void tiles(
__global__ void tiles(int *a, const int *counts, int n) {
  auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  ROUNDS if (counts[tile.meta_group_rank()] > r) a[T] = tile.shfl(a[T], 0);
}

// CHECK-DAG: 'first_lanes' takes the masked
// ROWS: __kernel void first_lanes(
__global__ void first_lanes(int *a, int n) {
  ROUNDS if (T < 16) a[T] = __shfl_sync(0xffff, a[T], 0);
}

// CHECK-DAG: 'split_tiles' takes the resumable
__global__ void split_tiles(int *a, const int *counts, int n) {
  ROUNDS if (counts[T / 4] > r) a[T] = __shfl_sync(0xff << (T & 24), a[T], 0, 8);
}

// CHECK-DAG: 'taken_too_soon' takes the resumable
__global__ void taken_too_soon(int *a, int n) {
  unsigned mask = __activemask();
  ROUNDS if (a[T] > r) a[T] = __shfl_sync(mask, a[T], 0);
}
