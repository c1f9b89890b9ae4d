// Threads that are only carried along to a sync point must not load, divide, count, destroy or loop on.
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr unsigned FULL = 0xffffffffu;

struct Tally {
  unsigned *count;
  __device__ ~Tally() { atomicAdd(count, __activemask() != 0); }
};

__device__ unsigned sum_of_warp(const unsigned &first, unsigned step) {
  unsigned sum = first;
  for (unsigned offset = 1; offset < 32; offset *= step) sum += __shfl_xor_sync(FULL, sum, offset);
  return sum;
}

__global__ void guarded(unsigned *out, const unsigned *missing, unsigned zero, unsigned rows) {
  unsigned t = threadIdx.x, warp = t / 32, next = 0, table[3] = {t, 2 * t, 3 * t};
  if (missing && warp == 1) out[t] = sum_of_warp(missing[t], zero) + __shfl_sync(FULL, 100 / zero, *missing);
  if (warp == 2) out[t] = __shfl_sync(FULL, table[next++], 3) + sum_of_warp(t, 2);
  if (warp < zero)
    for (unsigned i = 0; i < zero - 1; i++) out[t] += __ballot_sync(FULL, i & 1);
  if (warp != 1) {
    Tally tally{out + 96};
    const unsigned weights[] = {out[t], 7, next};
    if (warp >= rows) return;
    out[t] += __shfl_up_sync(FULL, weights[t % 3], 1) + weights[1];
  }
  out[t] += next * 1000;
}

__global__ void leaves_when_told(unsigned *out, unsigned rounds) {
  __shared__ unsigned total;
  if (threadIdx.x == 0) total = 0;
  unsigned found = 0;
  for (unsigned round = 0; round < rounds; round++) {
    __syncthreads();
    for (unsigned k = 0; k < 4; k++)
      if (++found > threadIdx.x % 23) {
        out[threadIdx.x] = found * 10000 + total;
        return;
      }
    __syncthreads();
    atomicAdd(&total, 1);
  }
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
  unsigned *out = zeros(97);
  guarded<<<1, 96>>>(out, nullptr, 0, 2);
  show("guarded", out, 97);
  leaves_when_told<<<1, 70>>>(out, 0xffffffff);
  show("left", out, 70);
}
