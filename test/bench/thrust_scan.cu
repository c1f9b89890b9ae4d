// Prefix sums of integers through Thrust, over and over.
// Stresses blocks that wait for the sums of earlier ones.
#include "bench.h"

#include <thrust/device_vector.h>
#include <thrust/scan.h>

int main(int argc, char **argv) {
  const size_t n = bench::isLarge(argc, argv) ? 100000007 : 1000003;
  const int passes = 8;
  const thrust::device_vector<int> values = bench::randomInts<int>(n, 1, 20);
  thrust::device_vector<int> sums(n);

  double ms = bench::medianMs([&] {
    for (int pass = 0; pass < passes; pass++)
      thrust::inclusive_scan(values.begin(), values.end(), sums.begin());
  });
  bench::report("thrust_scan", ms, bench::checksum(sums.data().get(), n));
}
