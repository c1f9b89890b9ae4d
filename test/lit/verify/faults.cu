// Each kind of fault in the CUDA program is reported at its line, before the device meets it.
// RUN: cuclid-nvcc --verify %s -o %t
// RUN: for kind in $(sed -n 's/^ *CASE(\([A-Z]*\),.*/\1/p' %s); do \
// RUN:   { %t $kind 2>&1 || echo "exit $?"; } | FileCheck %s --check-prefixes=$kind,FAULT || exit 1; done
#include <cassert>
#include <cooperative_groups.h>
#include <cstring>

__constant__ int table[4];

__global__ void overrun(float2 *out) {
  // PAST: faults.cu:[[#@LINE+1]]:{{[0-9]+}}: error: kernel 'overrun', launch 1: out-of-bounds write of 4 bytes at out[64], past the end of an allocation of 512 bytes, in block (1,0,0), thread (31,0,0)
  out[blockIdx.x * 32 + threadIdx.x + 1].y = 1;
}

__global__ void underrun(int *in, int *out) {
  // BEFORE: faults.cu:[[#@LINE+1]]:{{.*}} out-of-bounds read of 4 bytes at in[-1], before the start
  out[threadIdx.x] = in[(int)threadIdx.x - 1];
}

__global__ void neighbour(int *out, long distance) {
  // NEIGHBOUR: faults.cu:[[#@LINE+1]]:{{.*}} out-of-bounds write of 4 bytes at out[
  out[distance] = 1;
}

__global__ void null(int *out) {
  // NULL: faults.cu:[[#@LINE+1]]:{{.*}} out-of-bounds atomic update of 4 bytes at 0x0, through a null pointer
  atomicAdd(out, 1);
}

__global__ void host(int *out) {
  // HOST: faults.cu:[[#@LINE+1]]:{{.*}} which is not in the device's memory
  *out = 1;
}

__global__ void shared(int *out) {
  __shared__ int tile[32], next[32];
  next[threadIdx.x] = 0;
  // SHARED: faults.cu:[[#@LINE+1]]:{{.*}} out-of-bounds write of 4 bytes at tile[32], past the end of a shared variable of 128 bytes
  tile[threadIdx.x + 1] = 1;
}

__global__ void dynamic(int *out) {
  extern __shared__ float row[];
  // DYNAMIC: faults.cu:[[#@LINE+1]]:{{.*}} at row[8], past the end of dynamic shared memory of 32 bytes
  row[threadIdx.x] = 1;
}

__global__ void local(int *out) {
  int own[4] = {};
  // LOCAL: faults.cu:[[#@LINE+1]]:{{.*}} at offset 16 of a local variable of 16 bytes
  *out = own[threadIdx.x];
}

__device__ void count_down(int *cells, int at, int step) {
  // CALLEE: faults.cu:[[#@LINE+2]]:{{.*}} at offset 16 of a local variable of 16 bytes
  // STEPPED: faults.cu:[[#@LINE+1]]:{{.*}} at offset 16 of a local variable of 16 bytes
  cells[at] = 1;
  if (step) count_down(cells + 1, 0, step - 1);
}

__global__ void callee(int *out, int at, int steps) {
  int own[4], other[4];
  count_down(other, 0, 3);
  count_down(own, at, steps);
}

__device__ int *ended(int depth) {
  int own = depth, *address = &own;
  return depth ? ended(depth - 1) : address;
}

__global__ void dangling(int *out) {
  // DANGLING: faults.cu:[[#@LINE+1]]:{{.*}} which is in no local variable that still exists
  *out = *ended(1);
}

__global__ void variable(int *out) {
  // VARIABLE: faults.cu:[[#@LINE+1]]:{{.*}} out-of-bounds read of 4 bytes at table[4]
  out[threadIdx.x] = table[threadIdx.x];
}

__global__ void misaligned(int *in, int4 *out) {
  // MISALIGNED: faults.cu:[[#@LINE+1]]:{{.*}} misaligned read of 16 bytes at in[1], which is 4 bytes past a multiple of 16
  *out = *(int4 *)(in + 1);
}

__global__ void cast(int4 *in, int by_pointer, int by_reference) {
  __shared__ int tile[8];
  int own[5];
  *(int4 *)&own[1] = *in;
  // CAST: faults.cu:[[#@LINE+1]]:{{.*}} misaligned write of 16 bytes at tile[1]
  *(int4 *)&tile[by_pointer] = *(int4 *)&own[1];
  // REFERENCE: faults.cu:[[#@LINE+1]]:{{.*}} misaligned write of 16 bytes at tile[2]
  reinterpret_cast<int4 &>(tile[by_reference]) = *in;
}

__global__ void freed(int *in, int *out) {
  // FREED: faults.cu:[[#@LINE+1]]:{{.*}} use after free: read of 4 bytes
  *out = *in;
}

__global__ void heap(int *out) {
  int *block = (int *)malloc(8);
  free(block);
  // HEAP: faults.cu:[[#@LINE+1]]:{{.*}} use after free: write of 4 bytes
  *block = 1;
}

__global__ void twice(int *out) {
  void *block = malloc(8);
  free(block);
  // TWICE: faults.cu:[[#@LINE+1]]:{{.*}} which is freed already
  free(block);
}

__global__ void unset(int *out) {
  __shared__ int tile[32];
  if (threadIdx.x != 7) tile[threadIdx.x] = 1;
  __syncthreads();
  // UNSET: faults.cu:[[#@LINE+1]]:{{.*}} read of uninitialised shared memory, tile[7], in block (0,0,0), thread (24,0,0)
  out[threadIdx.x] = tile[31 - threadIdx.x];
}

__global__ void race(int *out) {
  __shared__ int tile[64];
  // RACE: faults.cu:[[#@LINE+1]]:{{.*}} race in shared memory: tile[63] is written without a barrier
  tile[threadIdx.x] = threadIdx.x;
  // RACE: faults.cu:[[#@LINE+1]]:{{.*}} note: thread (0,0,0) reads it here
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void lanes(int *out) {
  __shared__ char tile[32];
  tile[threadIdx.x] = 1;
  __syncwarp();
  // LANES: faults.cu:[[#@LINE+1]]:{{.*}} race in shared memory: tile[0] is read without a barrier
  out[threadIdx.x] = tile[threadIdx.x ^ 1];
  // LANES: faults.cu:[[#@LINE+1]]:{{.*}} note: thread (0,0,0) writes it here
  tile[threadIdx.x] = 2;
}

__global__ void writers(int *out) {
  __shared__ int last;
  // WRITERS: faults.cu:[[#@LINE+1]]:{{.*}} race in shared memory: last is written
  last = threadIdx.x;
  __syncthreads();
  *out = last;
}

__global__ void mask(int *out) {
  if (threadIdx.x < 16)
    // MASK: faults.cu:[[#@LINE+1]]:{{.*}} the mask 0xffffffff names lane 16, which never comes
    *out = __ballot_sync(0xffffffff, 1);
  // MASK: faults.cu:[[#@LINE+1]]:{{.*}} note: thread (16,0,0) waits here instead, at a barrier
  __syncthreads();
}

__global__ void outside(int *out) {
  // OUTSIDE: faults.cu:[[#@LINE+1]]:{{.*}} the mask 0xffff leaves out lane 16
  *out = __shfl_sync(0xffff, 1, 0);
}

__global__ void barrier(int *out) {
  __shared__ volatile int ready;
  ready = 0;
  __syncthreads();
  while (threadIdx.x == 0 && !ready) {}
  // BARRIER: faults.cu:[[#@LINE+1]]:{{.*}} this barrier can never be passed
  __syncthreads();
  ready = 1;
}

__global__ void grid(int *out) {
  // GRID: faults.cu:[[#@LINE+1]]:{{.*}} a grid can sync only in a cooperative launch
  cooperative_groups::this_grid().sync();
}

__global__ void asserts(int *out) {
  // ASSERT: faults.cu:[[#@LINE+1]]:{{.*}} an assertion fails: threadIdx.x < 3, in block (0,0,0), thread (3,0,0)
  assert(threadIdx.x < 3);
}

static int *free_and_allocate(int *memory) {
  int *other;
  cudaFree(memory);
  cudaMalloc(&other, 512);
  return memory;
}

#define CASE(kind, ...) if (!strcmp(argv[1], #kind)) __VA_ARGS__

int main(int argc, char **argv) {
  int *first, *second;
  cudaMalloc(&first, 512);
  cudaMalloc(&second, 512);
  CASE(PAST, overrun<<<2, 32>>>((float2 *)first));
  CASE(BEFORE, underrun<<<1, 32>>>(first, second));
  CASE(NEIGHBOUR, neighbour<<<1, 1>>>(first, second - first));
  CASE(NULL, null<<<1, 1>>>(nullptr));
  CASE(HOST, host<<<1, 1>>>(&argc));
  CASE(SHARED, shared<<<1, 32>>>(first));
  CASE(DYNAMIC, dynamic<<<1, 32, 32>>>(first));
  CASE(LOCAL, local<<<1, 5>>>(first));
  CASE(CALLEE, callee<<<1, 1>>>(first, 4, 0));
  CASE(STEPPED, callee<<<1, 1>>>(first, 0, 50));
  CASE(DANGLING, dangling<<<1, 1>>>(first));
  CASE(VARIABLE, variable<<<1, 5>>>(first));
  CASE(MISALIGNED, misaligned<<<1, 1>>>(first, (int4 *)second));
  CASE(CAST, cast<<<1, 1>>>((int4 *)first, 1, 4));
  CASE(REFERENCE, cast<<<1, 1>>>((int4 *)first, 4, 2));
  CASE(FREED, freed<<<1, 1>>>(free_and_allocate(first), second));
  CASE(HEAP, heap<<<1, 1>>>(first));
  CASE(TWICE, twice<<<1, 1>>>(first));
  CASE(UNSET, unset<<<1, 32>>>(first));
  CASE(RACE, race<<<1, 64>>>(first));
  CASE(LANES, lanes<<<1, 32>>>(first));
  CASE(WRITERS, writers<<<1, 64>>>(first));
  CASE(MASK, mask<<<1, 32>>>(first));
  CASE(OUTSIDE, outside<<<1, 32>>>(first));
  CASE(BARRIER, barrier<<<1, 33>>>(first));
  CASE(GRID, grid<<<2, 32>>>(first));
  CASE(ASSERT, asserts<<<1, 32>>>(first));
}

// FAULT: note: launched here
// FAULT: cuclid verify: failed
// FAULT: exit 1
