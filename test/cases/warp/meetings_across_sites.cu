// Threads meet although they stand at different places: in one helper reached by two paths, in different
// rounds of a loop, in the cases of a switch, and at barriers before and after a return.
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr unsigned FULL = 0xffffffffu;

__device__ unsigned neighbour(unsigned value) { return __shfl_xor_sync(FULL, value, 1); }

__global__ void two_paths(unsigned *out) {
  unsigned t = threadIdx.x;
  if (t % 3 == 0) {
    out[t] = neighbour(t * 5) + 1;
    return;
  }
  out[t] = neighbour(t * 7) * 2;
}

__global__ void skipped_rounds(unsigned *out) {
  unsigned t = threadIdx.x, sum = 0;
  for (unsigned round = 0; round < 6; round++) {
    if ((t + round) % 2) continue;
    sum = sum * 11 + __shfl_xor_sync(FULL, round * 100 + t, 3);
  }
  out[t] = sum;
}

__global__ void cases(unsigned *out) {
  unsigned t = threadIdx.x;
  switch (t % 3) {
    case 0: out[t] = __ballot_sync(FULL, t & 4); break;
    case 1: out[t] = __ballot_sync(FULL, t & 8) + 1; break;
    default: out[t] = __ballot_sync(FULL, t & 2) + 2;
  }
}

__device__ void hand_over(unsigned *slot, unsigned value) {
  if (threadIdx.x >= 64) {
    slot[threadIdx.x - 64] = value;
    __syncthreads();
    return;
  }
  __syncthreads();
}

__global__ void barriers(unsigned *out) {
  __shared__ unsigned slot[32];
  unsigned t = threadIdx.x, kept[3] = {t, t * 3, 9};
  hand_over(slot, t * t);
  for (unsigned round = 0; round <= t / 32; round++) kept[round] += slot[t % 32] + __syncthreads_count(t % 5 == round);
  out[t] = kept[0] + kept[1] * 5 + kept[2] * 25;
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
  unsigned *out = zeros(96);
  two_paths<<<1, 96>>>(out);
  show("two paths", out, 96);
  skipped_rounds<<<1, 96>>>(out);
  show("skipped rounds", out, 96);
  cases<<<1, 80>>>(out);
  show("cases", out, 80);
  barriers<<<1, 96>>>(out);
  show("barriers", out, 96);
}
