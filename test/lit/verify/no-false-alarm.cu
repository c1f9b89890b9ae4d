// Idioms that look like faults or differences, and are not.
// RUN: cuclid verify %s --strict 2>&1 | FileCheck %s
// CHECK: cuclid verify: passed: 9 launches
// CHECK-NOT: never launched
#include <cooperative_groups.h>
#include <cstdio>

struct Padded { char tag; double value; unsigned flag : 3; };

// Padding is copied from unset memory.
__global__ void padding(Padded *out) {
  __shared__ Padded staged[32];
  staged[threadIdx.x].tag = 1, staged[threadIdx.x].value = 2;
  Padded own;
  own = staged[threadIdx.x], own.flag = 3;
  out[threadIdx.x] = own;
}

__global__ void shared_flags(int *out) {
  __shared__ int found, best;
  found = best = 0; // by every thread
  __syncthreads();
  if (threadIdx.x % 3 == 0) found = 1;
  if ((int)threadIdx.x > best) atomicMax(&best, threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = found + best;
}

__global__ void lock_guards_plain_data(int *out) {
  __shared__ int lock, sum;
  if (threadIdx.x == 0) lock = sum = 0;
  __syncthreads();
  if (threadIdx.x % 32 == 0) {
    while (atomicCAS(&lock, 0, 1)) {}
    __threadfence_block();
    sum += threadIdx.x;
    __threadfence_block();
    atomicExch(&lock, 0);
  }
  __syncthreads();
  *out = sum;
}

__global__ void one_based(int *before) { before[threadIdx.x + 1] = threadIdx.x; }

// Each block waits for the one before, so they cannot run in every order.
__global__ void chain(volatile int *sums) {
  while (blockIdx.x && !sums[blockIdx.x - 1]) {}
  sums[blockIdx.x] = 1 + (blockIdx.x ? sums[blockIdx.x - 1] : 0);
}

__global__ void whole_grid(int *out) {
  out[blockIdx.x * 32 + threadIdx.x] = threadIdx.x;
  if (cooperative_groups::this_grid().is_valid()) cooperative_groups::this_grid().sync();
  out[64 + blockIdx.x * 32 + threadIdx.x] = out[31 - threadIdx.x];
}

// The terms cancel, the math library differs, and the order of the sum does.
__global__ void reals(float *out, float *sum) {
  float x = threadIdx.x * 0.013f;
  out[threadIdx.x] = sinf(x) * expf(x) - tanf(x) * cosf(x) * expf(x) + (threadIdx.x % 2);
  atomicAdd(sum, 1 / (x + 1));
}

__global__ void addresses(const char **out) {
  __shared__ char tile[4];
  out[0] = "literal", out[1] = tile;
  printf("%p %.3f\n", tile, sinf(out != nullptr));
}

struct Node { int value; Node *next; };

__global__ void lists(Node **heads) {
  heads[threadIdx.x] = nullptr;
  for (int i = 0; i < 3; i++) heads[threadIdx.x] = new Node{i, heads[threadIdx.x]};
}

template <class T> static T *zeros() {
  T *memory;
  cudaMalloc(&memory, 1024);
  cudaMemset(memory, 0, 1024);
  return memory;
}

int main() {
  padding<<<1, 32>>>(zeros<Padded>());
  shared_flags<<<1, 64>>>(zeros<int>());
  lock_guards_plain_data<<<1, 128>>>(zeros<int>());
  one_based<<<1, 32>>>(zeros<int>() - 1);
  chain<<<8, 1>>>(zeros<int>());
  int *out = zeros<int>();
  void *arguments[] = {&out};
  cudaLaunchCooperativeKernel(whole_grid, 1, 32, arguments);
  reals<<<1, 100>>>(zeros<float>(), zeros<float>());
  addresses<<<1, 1>>>(zeros<const char *>());
  lists<<<1, 8>>>(zeros<Node *>());
}
