// Row-major C = A * B as a beginner writes it: a thread for each element, which adds straight into memory.
// Stresses what a compiler cannot know: that C overlaps neither A nor B.
#include "bench.h"

__global__ void multiply(const float *A, const float *B, float *C, int M, int N, int K) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= M || col >= N)
    return;
  C[row * N + col] = 0.0f;
  for (int k = 0; k < K; k++)
    C[row * N + col] += A[row * K + k] * B[k * N + col];
}

int main(int argc, char **argv) {
  const bool large = bench::isLarge(argc, argv);
  const int M = large ? 2001 : 501, N = large ? 2100 : 540, K = large ? 1900 : 470;
  float *A = bench::toDevice(bench::randomFloats(M * K, 1, -1.0, 1.0));
  float *B = bench::toDevice(bench::randomFloats(K * N, 2, -1.0, 1.0));
  float *C = bench::deviceArray<float>(M * N);

  dim3 block(32, 8), grid(bench::ceilDiv(N, block.x), bench::ceilDiv(M, block.y));
  double ms = bench::medianMs([&] { multiply<<<grid, block>>>(A, B, C, M, N, K); });
  bench::report("plain_matmul", ms, bench::checksum(C, M * N));

  for (float *buffer : {A, B, C})
    CHECK(cudaFree(buffer));
  return 0;
}
