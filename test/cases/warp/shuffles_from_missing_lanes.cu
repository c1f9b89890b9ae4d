// Reductions that shuffle down from lanes which have exited, or which a short warp lacks, as much real code
// does. CUDA leaves such a value undefined; this is what the hardware gives.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void ragged(unsigned *out, unsigned n) {
  unsigned t = threadIdx.x, sum = t * t + 1;
  if (t >= n) return;
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
  out[t] = sum;
}

__global__ void first_few(unsigned *out) {
  unsigned t = threadIdx.x, sum = t * t + 1;
  if (t < 8)
    for (int offset = 4; offset > 0; offset /= 2) sum += __shfl_down_sync(0xff, sum, offset);
  out[t] = t == 0 ? sum : 0;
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
  unsigned *out = zeros(64);
  ragged<<<1, 64>>>(out, 45);
  show("exited", out, 45);
  ragged<<<1, 41>>>(out, 64);
  show("short warp", out, 41);
  first_few<<<1, 32>>>(out);
  show("first few", out, 32);
}
