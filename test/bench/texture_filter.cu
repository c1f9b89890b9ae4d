// Rotates and zooms an image by bilinear filtering, pass after pass, each sampling what the one before wrote.
// Stresses texture fetches, with two of them for each pixel.
#include "bench.h"

__global__ void warp(float *out, size_t stride, cudaTextureObject_t image, int side, float cosine, float sine) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= side || y >= side)
    return;
  float middle = side / 2, dx = x - middle, dy = y - middle;
  float u = middle + dx * cosine - dy * sine, v = middle + dx * sine + dy * cosine;
  out[y * stride + x] = 0.5f * (tex2D<float>(image, u + 0.25f, v + 0.25f) + tex2D<float>(image, u + 0.75f, v + 0.75f));
}

int main(int argc, char **argv) {
  const bool large = bench::isLarge(argc, argv);
  const int side = large ? 4096 : 512, passes = large ? 32 : 8;
  const size_t pixels = (size_t)side * side;

  float *planes[3] = {bench::toDevice(bench::randomFloats(pixels, 1, 0.1, 9.0)), bench::deviceArray<float>(pixels),
                      bench::deviceArray<float>(pixels)};
  cudaTextureObject_t images[3];
  for (int i = 0; i < 3; i++) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D = {planes[i], cudaCreateChannelDesc<float>(), (size_t)side, (size_t)side, side * sizeof(float)};
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
    sampling.filterMode = cudaFilterModeLinear;
    CHECK(cudaCreateTextureObject(&images[i], &resource, &sampling, nullptr));
  }

  const dim3 block(32, 8), grid(bench::ceilDiv(side, block.x), bench::ceilDiv(side, block.y));
  int last = 0;
  double ms = bench::medianMs([&] {
    last = 0;
    for (int pass = 0; pass < passes; pass++) {
      int next = 1 + pass % 2;
      // These are short binary fractions, so the coordinates are exact however they are fused.
      warp<<<grid, block>>>(planes[next], side, images[last], side, 253 / 256.0f, 19 / 256.0f);
      last = next;
    }
  });
  bench::report("texture_filter", ms, bench::checksum(planes[last], pixels));

  for (int i = 0; i < 3; i++) {
    CHECK(cudaDestroyTextureObject(images[i]));
    CHECK(cudaFree(planes[i]));
  }
  return 0;
}
