// Sums floats through Thrust, over and over.
// Stresses memory bandwidth, and the allocation and copy that come with each call.
#include "bench.h"

#include <thrust/device_vector.h>
#include <thrust/reduce.h>

int main(int argc, char **argv) {
  const size_t n = bench::isLarge(argc, argv) ? 100000007 : 4000037;
  const int passes = 8;
  const thrust::device_vector<float> values = bench::randomFloats(n, 1, 0.1, 1.0);

  float sums[passes];
  double ms = bench::medianMs([&] {
    for (int pass = 0; pass < passes; pass++)
      sums[pass] = thrust::reduce(values.begin(), values.end() - 1000 * pass);
  });
  bench::report("thrust_reduce", ms, bench::hostChecksum(sums, passes));
}
