// Lanes of one warp wait for each other: on a lock taken in a helper, for their turn, through a goto, and on
// a queue that a later warp fills.
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Lock {
  int held;
  __device__ bool try_lock() { return atomicExch(&held, 1) == 0; }
  __device__ void lock() {
    while (!try_lock()) {}
    __threadfence_block();
  }
  __device__ void unlock() {
    __threadfence_block();
    atomicExch(&held, 0);
  }
};

__global__ void locked(unsigned *out) {
  __shared__ Lock lock;
  if (threadIdx.x == 0) lock.held = 0;
  __syncthreads();
  lock.lock();
  out[threadIdx.x % 3] += threadIdx.x + 1;
  lock.unlock();
}

__global__ void last_goes_first(volatile unsigned *out) {
  unsigned turn = blockDim.x - 1 - threadIdx.x;
  while (true) {
    bool mine = out[0] == turn;
    if (mine) break;
  }
  out[1] = out[1] * 31 + threadIdx.x;
  __threadfence();
  out[0] = turn + 1;
}

__global__ void by_goto(unsigned *out) {
again:
  if (atomicAdd(out, 0) != blockDim.x - 1 - threadIdx.x) goto again;
  atomicExch(&out[1], atomicAdd(&out[1], 0) * 7 + threadIdx.x);
  __threadfence();
  atomicAdd(out, 1);
}

__global__ void queue(unsigned *out) {
  __shared__ volatile unsigned slot[32], filled, taken;
  unsigned lane = threadIdx.x % 32, sum = 0;
  if (threadIdx.x == 0) filled = taken = 0;
  __syncthreads();
  for (unsigned item = 0; item < 5; item++) {
    if (threadIdx.x < 32) {
      while (filled <= item) {}
      sum = sum * 9 + slot[31 - lane];
      __syncwarp();
      if (lane == 0) taken = item + 1;
    } else {
      while (taken < item) {}
      slot[lane] = item * 100 + lane;
      __threadfence_block();
      __syncwarp();
      if (lane == 0) filled = item + 1;
    }
  }
  out[threadIdx.x] = sum;
}

static unsigned *zeros(int n) {
  unsigned *device;
  cudaMalloc(&device, n * sizeof(unsigned));
  cudaMemset(device, 0, n * sizeof(unsigned));
  return device;
}

static void show(const char *label, const unsigned *device, int n) {
  std::vector<unsigned> v(n);
  if (cudaMemcpy(v.data(), device, n * sizeof(unsigned), cudaMemcpyDeviceToHost) || cudaGetLastError()) exit(1);
  unsigned sum = 0;
  for (unsigned x : v) sum = sum * 1000003u + x;
  printf("%s: %x %x %x checksum %08x\n", label, v[0], v[n / 2], v[n - 1], sum);
}

int main() {
  unsigned *out = zeros(3);
  locked<<<1, 40>>>(out);
  show("locked", out, 3);
  last_goes_first<<<1, 40>>>(out = zeros(2));
  show("turns", out, 2);
  by_goto<<<1, 40>>>(out = zeros(2));
  show("goto", out, 2);
  queue<<<1, 64>>>(out = zeros(64));
  show("queue", out, 64);
}
