// Long runs of small launches, each of which needs all that the one before did. The host works out the same.
#include <algorithm>
#include <cstdio>
#include <unistd.h>
#include <vector>

constexpr int n = 20011, launches = 1500;

#define BLOCK (blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z))
#define THREAD (threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z))

struct Step {
  char shift;
  short weights[5];
  long long add;
};
__constant__ unsigned salt[4];
__device__ unsigned visits;

__host__ __device__ unsigned mix(const unsigned *in, int i, const Step &step, unsigned extra) {
  return (in[(i * 7 + 4099) % n] >> step.shift) + in[i] * step.weights[i % 5] + unsigned(step.add >> 20) + extra;
}

// Reads what other blocks wrote, through a pointer that allows the read-only cache.
__global__ void advance(bool odd, const unsigned *__restrict__ in, Step step, unsigned *__restrict__ out, char a, short b,
                        int c, long long d, char e, int f, char g) {
  const int i = BLOCK * blockDim.x * blockDim.y * blockDim.z + THREAD;
  if (i >= n)
    return;
  out[i] = mix(in, i, step, odd + a + 2 * b + 3 * c + d + 5 * e + f + 7 * g + salt[i % 4] + gridDim.x + 3 * gridDim.z);
  if (THREAD == 0)
    atomicAdd(&visits, 1);
}

__global__ void relax(const float *in, float *out, float weight) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i] * 0.5f + weight * in[(i + 1000) % n] + 1;
}

int main() {
  unsigned *device[2], *pinned, expectedVisits = 0, salts[4] = {1, 20, 300, 4000};
  std::vector<unsigned> model[2] = {std::vector<unsigned>(n, 1), std::vector<unsigned>(n)}, got(n);
  cudaMalloc(&device[0], n * sizeof(unsigned));
  cudaMalloc(&device[1], n * sizeof(unsigned));
  cudaMallocHost(&pinned, n * sizeof(unsigned));
  cudaMemcpy(device[0], model[0].data(), n * sizeof(unsigned), cudaMemcpyDefault);
  cudaStream_t own;
  cudaStreamCreate(&own);

  for (dim3 block : {dim3(256), dim3(8, 4, 3), dim3(1024), dim3(24)}) {
    const int blocks = (n - 1) / (block.x * block.y * block.z) + 1;
    auto gridOf = [&](int k) { return k % 3 ? dim3(blocks + k % 5) : dim3(blocks / 6 + 1, 2, 3); };
    auto stepOf = [](int k) { return Step{char(k % 7), {1, 3, short(2 * k + 1), 7, 9}, k * 1000003LL}; };
    cudaMemcpyToSymbol(salt, salts, sizeof salts);
    for (int k = 0; k < launches; k++) {
      unsigned *in = k == 701 ? pinned : device[k % 2], *out = k == 700 ? pinned : device[1 - k % 2];
      advance<<<gridOf(k), block, 0, k < 1100 ? 0 : own>>>(k % 2, in, stepOf(k), out, k % 9, k, -k, k, 3, 4, k % 11);
      if (k == 400)
        cudaMemsetAsync(out, 0, 8);
    }
    for (int k = 0; k < launches; k++) {
      const dim3 grid = gridOf(k);
      const unsigned extra = k % 2 + k % 9 + 19 + 7 * (k % 11) + grid.x + 3 * grid.z;
      for (int i = 0; i < n; i++)
        model[1 - k % 2][i] = k == 400 && i < 2 ? 0 : mix(model[k % 2].data(), i, stepOf(k), extra + salts[i % 4]);
      expectedVisits += std::min<int>(grid.x * grid.y * grid.z, blocks);
    }
    unsigned gotVisits;
    cudaMemcpy(got.data(), device[0], n * sizeof(unsigned), cudaMemcpyDefault);
    cudaMemcpyFromSymbol(&gotVisits, visits, sizeof gotVisits);
    std::printf("blocks of %ux%ux%u: %s, %s, %s\n", block.x, block.y, block.z, got == model[0] ? "right" : "wrong",
                gotVisits == expectedVisits ? "right" : "wrong", cudaGetErrorName(cudaGetLastError()));
    salts[1]++;
  }

  // Floats get the same bits in a run as one at a time.
  std::vector<unsigned> bits[4];
  for (int round = 0; round < 4; round++) {
    cudaMemset(device[0], 0x3d, n * sizeof(float));
    for (int k = 0; k < launches; k++) {
      relax<<<n / 128 + 1, 128>>>((float *)device[k % 2], (float *)device[1 - k % 2], 0.37f + k * 1e-5f);
      if (round == 0)
        cudaDeviceSynchronize();
    }
    bits[round].resize(n);
    cudaMemcpy(bits[round].data(), device[0], n * sizeof(float), cudaMemcpyDefault);
    usleep(100000);
  }
  std::printf("floats: %d of 4 agree\n", int(std::count(bits, bits + 4, bits[0])));
}
