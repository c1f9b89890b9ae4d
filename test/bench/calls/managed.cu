// Prints the microseconds for a step of some loops over managed memory: the best of three loops of each, after one more.
// With the argument `device`, they use cudaMalloc's memory instead, which is as fast as managed memory can be.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

constexpr int n = 1 << 22, side = 1024;

#define EACH(i, count) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (count); i += gridDim.x * blockDim.x)
__global__ void fill(float *out) { EACH(i, n) out[i] = i % 17; }
__global__ void accumulate(float *out, const float *in) { EACH(i, n) out[i] += in[i] + 1; }
__global__ void scatter(float *out) { EACH(i, n) out[i] += i * 2654435761u >> 31; }
__global__ void touch(float *out) { out[threadIdx.x] += 1; }
__global__ void histogram(float *bins, const float *in) { EACH(i, n / 64) atomicAdd(&bins[(i + int(in[i])) % 4096], 1); }
__global__ void multiply(float *out, const float *in) {
  EACH(i, side * side) {
    float sum = 0;
    for (int k = 0; k < side; k++)
      sum += in[i / side * side + k] * in[k * side + i % side];
    out[i] = sum;
  }
}

template <class Step> void measure(const char *name, int steps, Step step) {
  std::printf("%-12s", name);
  for (bool waits : {false, true}) {
    double best = 1e30;
    for (int loop = 0; loop < 4; loop++) {
      auto start = std::chrono::steady_clock::now();
      for (int i = 0; i < steps; i++)
        if (step(); waits)
          cudaDeviceSynchronize();
      if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess)
        std::exit(1);
      std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
      best = loop ? std::min(best, taken.count() / steps) : best;
    }
    std::printf(" %10.1f", best);
  }
  std::printf("\n");
}

int main(int argc, char **) {
  float *in, *out, *bins;
  for (float **each : {&in, &out, &bins}) {
    const size_t bytes = (each == &bins ? 4096 : n) * sizeof(float);
    argc > 1 ? cudaMalloc(each, bytes) : cudaMallocManaged(each, bytes);
    cudaMemset(*each, 0, bytes);
  }
  fill<<<4096, 256>>>(in);
  std::printf("%-12s %10s %10s\n", "", "in a row", "each waited");
  measure("multiply", 10, [&] { multiply<<<4096, 256>>>(out, in); });
  measure("histogram", 100, [&] { histogram<<<256, 256>>>(bins, in); });
  measure("accumulate", 200, [&] { accumulate<<<4096, 256>>>(out, in); });
  measure("scatter", 200, [&] { scatter<<<4096, 256>>>(out); });
  measure("touch", 500, [&] { touch<<<1, 32>>>(out); });
  measure("touch small", 500, [&] { touch<<<1, 32>>>(bins); });
}
