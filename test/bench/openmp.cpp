// Five of the benchmarks at `small`, as C++ for a CPU: what the cpu target is measured against. Each inner loop is one
// that `g++ -O3 -march=native -fopenmp -fno-math-errno -fopt-info-vec` reports as vectorised.
// Prints NAME MEDIAN_MS CHECKSUM for each, as the CUDA programs do.
#include "bench.h"

#include <cmath>

using bench::randomFloat;
using bench::randomFloats;

// The timer in bench.h waits for a device, and this program has none.
cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
cudaError_t cudaGetLastError() { return cudaSuccess; }
const char *cudaGetErrorString(cudaError_t) { return ""; }

// A tile of C stays in registers while a panel of B passes by.
static void sgemm() {
  const int M = 1001, N = 1100, K = 900;
  constexpr int Rows = 6, Cols = 64;
  std::vector<float> A = randomFloats(M * K, 1, -1, 1), B = randomFloats(K * N, 2, -1, 1), C(M * N);
  A.resize((M + Rows) * K);
  B.resize(K * N + Cols);
  double ms = bench::medianMs([&] {
#pragma omp parallel for collapse(2)
    for (int left = 0; left < N; left += Cols)
      for (int top = 0; top < M; top += Rows) {
        float tile[Rows][Cols] = {};
        for (int k = 0; k < K; k++)
#pragma GCC unroll 6
          for (int i = 0; i < Rows; i++)
#pragma omp simd
            for (int j = 0; j < Cols; j++)
              tile[i][j] += A[(top + i) * K + k] * B[k * N + left + j];
        for (int i = 0; i < std::min(Rows, M - top); i++)
          std::copy_n(tile[i], std::min(Cols, N - left), &C[(top + i) * N + left]);
      }
  });
  bench::report("plain_sgemm", ms, bench::hostChecksum(C.data(), C.size()));
}

static void nbody() {
  const int n = 11003;
  static float x[n], y[n], z[n], mass[n];
  std::vector<float> result(3 * n);
  for (int i = 0; i < n; i++) {
    x[i] = randomFloat(i, 1, -1, 1);
    y[i] = randomFloat(i, 2, -1, 1);
    z[i] = randomFloat(i, 3, -1, 1);
    mass[i] = randomFloat(i, 4, 0.5, 2) / n;
  }
  double ms = bench::medianMs([&] {
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      float ax = 0, ay = 0, az = 0;
#pragma omp simd reduction(+ : ax, ay, az)
      for (int j = 0; j < n; j++) {
        float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
        float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + 1e-3f);
        float pull = mass[j] * inverse * inverse * inverse;
        ax += dx * pull;
        ay += dy * pull;
        az += dz * pull;
      }
      result[3 * i] = ax;
      result[3 * i + 1] = ay;
      result[3 * i + 2] = az;
    }
  });
  bench::report("plain_nbody", ms, bench::hostChecksum(result.data(), result.size()));
}

// The image gets a border first, so that the inner loop has no clamps.
static void conv2d() {
  const int width = 1500, height = 1001, radius = 5, taps = 2 * radius + 1;
  constexpr int Strip = 128;
  const int pitch = width + 2 * radius + Strip;
  std::vector<float> filter = randomFloats(taps * taps, 1, -1, 1), in = randomFloats(width * height, 2, -1, 1);
  std::vector<float> padded(pitch * (height + 2 * radius)), out(width * height);
  double ms = bench::medianMs([&] {
#pragma omp parallel for
    for (int y = 0; y < height + 2 * radius; y++) {
      const float *from = &in[std::clamp(y - radius, 0, height - 1) * width];
      float *to = std::copy_n(from, width, std::fill_n(&padded[y * pitch], radius, from[0]));
      std::fill_n(to, radius, from[width - 1]);
    }
#pragma omp parallel for
    for (int y = 0; y < height; y++)
      for (int left = 0; left < width; left += Strip) {
        float sums[Strip] = {};
        for (int dy = 0; dy < taps; dy++)
          for (int dx = 0; dx < taps; dx++)
#pragma omp simd
            for (int x = 0; x < Strip; x++)
              sums[x] += filter[dy * taps + dx] * padded[(y + dy) * pitch + left + dx + x];
        std::copy_n(sums, std::min(Strip, width - left), &out[y * width + left]);
      }
  });
  bench::report("plain_conv2d", ms, bench::hostChecksum(out.data(), out.size()));
}

static void stencil3d() {
  const int nx = 190, ny = 150, nz = 131, plane = nx * ny;
  std::vector<float> initial = randomFloats(plane * nz, 1, -1, 1), front(initial.size()), back(initial.size());
  double ms = bench::medianMs([&] {
    const float *previous = initial.data();
    for (int step = 0; step < 12; step++) {
      front.swap(back);
#pragma omp parallel for collapse(2)
      for (int z = 0; z < nz; z++)
        for (int y = 0; y < ny; y++) {
          const float *in = previous + z * plane + y * nx;
          const float *south = y > 0 ? in - nx : in, *north = y < ny - 1 ? in + nx : in;
          const float *below = z > 0 ? in - plane : in, *above = z < nz - 1 ? in + plane : in;
          float *out = &front[z * plane + y * nx];
          auto diffuse = [=](int x, float west, float east) {
            out[x] = in[x] + 0.05f * (west + east + south[x] + north[x] + below[x] + above[x] - 6 * in[x]);
          };
          diffuse(0, in[0], in[1]);
#pragma omp simd
          for (int x = 1; x < nx - 1; x++)
            diffuse(x, in[x - 1], in[x + 1]);
          diffuse(nx - 1, in[nx - 2], in[nx - 1]);
        }
      previous = front.data();
    }
  });
  bench::report("plain_stencil3d", ms, bench::hostChecksum(front.data(), front.size()));
}

static void reduce() {
  const int n = 4000037, slice = 1024, slices = bench::ceilDiv(n, slice);
  std::vector<float> in = randomFloats(n, 1, 0.1, 1), partial(slices);
  auto sum = [](const float *values, int count) {
    float total = 0;
#pragma omp simd reduction(+ : total) simdlen(64)
    for (int i = 0; i < count; i++)
      total += values[i];
    return total;
  };
  float total = 0;
  double ms = bench::medianMs([&] {
    for (int pass = 0; pass < 5; pass++) {
#pragma omp parallel for
      for (int s = 0; s < slices; s++)
        partial[s] = sum(&in[s * slice], std::min(slice, n - s * slice));
      total = sum(partial.data(), slices);
    }
  });
  bench::report("warp_reduce", ms, bench::hostChecksum(partial.data(), slices) + bench::hostChecksum(&total, 1) / slices);
}

int main() {
  sgemm();
  nbody();
  conv2d();
  stencil3d();
  reduce();
}
