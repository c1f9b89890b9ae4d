// Each value goes through a stack of tiny neural layers in half precision, two values to an instruction.
// Stresses half2 arithmetic, and conversions to float.
#include "bench.h"

#include <cuda_fp16.h>

constexpr int LAYERS = 64;

__global__ void forward(float2 *out, const half2 *in, const half2 *weights, int n) {
  __shared__ half2 layer[2 * LAYERS];
  if (threadIdx.x < 2 * LAYERS)
    layer[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n)
    return;
  const half2 leak = __float2half2_rn(0.25f), step = __float2half2_rn(0.0625f);
  half2 x = in[i], y = __lowhigh2highlow(x);
  for (int l = 0; l < LAYERS; l++) {
    half2 hidden = __hfma2(y, layer[2 * l], layer[2 * l + 1]);
    x = __hfma2(__hmax2(hidden, __hmul2_rn(hidden, leak)), step, x);
    y = __hfma2(__hsub2(x, y), step, y);
  }
  out[i] = __half22float2(__hadd2(x, y));
}

static half2 *halves(size_t pairs, unsigned seed) {
  std::vector<half> values;
  for (float value : bench::randomFloats(2 * pairs, seed, -1.0, 1.0))
    values.push_back(value);
  return (half2 *)bench::toDevice(values);
}

int main(int argc, char **argv) {
  const bool large = bench::isLarge(argc, argv);
  const int n = large ? 8000009 : 20011, passes = large ? 16 : 2, threads = 256;

  half2 *in = halves(n, 1), *weights = halves(2 * LAYERS, 2);
  float2 *out = bench::deviceArray<float2>(n);
  double ms = bench::medianMs([&] {
    for (int pass = 0; pass < passes; pass++)
      forward<<<bench::ceilDiv(n, threads), threads>>>(out, in, weights, n);
  });
  bench::report("half_layers", ms, bench::checksum((float *)out, 2 * (size_t)n));

  for (void *buffer : {(void *)in, (void *)weights, (void *)out})
    CHECK(cudaFree(buffer));
  return 0;
}
