// Square matrix products with cuBLAS.
// FLAGS: -lcublas
#include "bench.h"

#include <cublas_v2.h>

int main(int argc, char **argv) {
  const int n = bench::isLarge(argc, argv) ? 4096 : 512;
  const size_t count = (size_t)n * n;
  float *a = bench::toDevice(bench::randomFloats(count, 1, -1.0, 1.0));
  float *b = bench::toDevice(bench::randomFloats(count, 2, -1.0, 1.0));
  float *c = bench::deviceArray<float>(count);

  cublasHandle_t handle;
  const float one = 1, zero = 0;
  int status = cublasCreate(&handle);
  double ms = bench::medianMs(
      [&] { status |= cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, b, n, &zero, c, n); });
  bench::report("library_sgemm", ms, bench::checksum(c, count));

  for (float *buffer : {a, b, c})
    CHECK(cudaFree(buffer));
  return status | cublasDestroy(handle);
}
