// Shuffles use the low five bits of a lane or distance; matches compare bits, so -0 differs from 0.
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr unsigned FULL = 0xffffffffu;

__global__ void edges(unsigned *out) {
  unsigned t = threadIdx.x;
  int same;
  out[t] = __shfl_sync(FULL, t, -3) + __shfl_sync(FULL, t, -1 - (int)t, 8) * 100;
  out[32 + t] = __shfl_down_sync(FULL, t, 33) + __shfl_up_sync(FULL, t, 34, 4) * 100;
  out[64 + t] = __shfl_xor_sync(FULL, t, 37, 16) + __shfl_down_sync(FULL, t, t % 5, 1) * 100;
  out[96 + t] = __match_any_sync(FULL, t % 2 ? 0.0f : -0.0f) + __match_any_sync(FULL, t / 5 * 0.1);
  out[128 + t] = __match_all_sync(t < 20 ? 0xfffff : 0xfff00000, t < 25 ? 1ll << 40 : 1ll << 41, &same);
  out[128 + t] += same;
  out[160 + t] = __shfl_xor_sync(FULL, (short)(t - 9), 1) + __shfl_sync(FULL, t % 2 == 0, 2);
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
  unsigned *out = zeros(192);
  edges<<<1, 32>>>(out);
  const char *labels[] = {"negative", "far", "narrow", "match any", "match all", "small types"};
  for (int k = 0; k < 6; k++) show(labels[k], out + k * 32, 32);
}
