// A batch of 2-D complex transforms with cuFFT.
// FLAGS: -lcufft
#include "bench.h"

#include <cufft.h>

int main(int argc, char **argv) {
  const bool large = bench::isLarge(argc, argv);
  const int side = large ? 1024 : 256, batch = large ? 32 : 8;
  const size_t count = (size_t)2 * side * side * batch;
  float *in = bench::toDevice(bench::randomFloats(count, 1, -1.0, 1.0));
  float *out = bench::deviceArray<float>(count);

  cufftHandle plan;
  int sizes[] = {side, side};
  int status = cufftPlanMany(&plan, 2, sizes, nullptr, 1, 0, nullptr, 1, 0, CUFFT_C2C, batch);
  double ms =
      bench::medianMs([&] { status |= cufftExecC2C(plan, (cufftComplex *)in, (cufftComplex *)out, CUFFT_FORWARD); });
  bench::report("library_fft", ms, bench::checksum(out, count));

  for (float *buffer : {in, out})
    CHECK(cudaFree(buffer));
  return status | cufftDestroy(plan);
}
