// Heat diffusion in a box that wraps around, by a 7-point stencil over a flat index.
// Stresses division and remainder by dimensions that are run-time values.
#include "bench.h"

__global__ void diffuse(const float *in, float *out, int nx, int ny, int nz, float alpha) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= nx * ny * nz)
    return;
  int x = i % nx, y = i / nx % ny, z = i / (nx * ny);
  auto at = [=](int dx, int dy, int dz) {
    return in[((z + dz + nz) % nz * ny + (y + dy + ny) % ny) * nx + (x + dx + nx) % nx];
  };
  float kept = (1.0f - 6.0f * alpha) * in[i];
  float around = at(-1, 0, 0) + at(1, 0, 0) + at(0, -1, 0) + at(0, 1, 0) + at(0, 0, -1) + at(0, 0, 1);
  out[i] = kept + alpha * around;
}

int main(int argc, char **argv) {
  const bool large = bench::isLarge(argc, argv);
  const int nx = large ? 350 : 130, ny = large ? 290 : 110, nz = large ? 211 : 91;
  const int steps = large ? 20 : 6, cells = nx * ny * nz;

  float *initial = bench::toDevice(bench::randomFloats(cells, 1, -1.0, 1.0));
  float *front = bench::deviceArray<float>(cells);
  float *back = bench::deviceArray<float>(cells);

  double ms = bench::medianMs([&] {
    const float *previous = initial;
    for (int step = 0; step < steps; step++) {
      std::swap(front, back);
      diffuse<<<bench::ceilDiv(cells, 256), 256>>>(previous, front, nx, ny, nz, 0.05f);
      previous = front;
    }
  });
  bench::report("plain_periodic", ms, bench::checksum(front, cells));

  for (float *buffer : {initial, front, back})
    CHECK(cudaFree(buffer));
  return 0;
}
