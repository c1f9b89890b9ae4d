// Sorts 32-bit keys through Thrust, which takes a radix sort.
// Stresses long kernels full of warp operations, and blocks that wait for earlier ones.
#include "bench.h"

#include <thrust/device_vector.h>
#include <thrust/sort.h>

int main(int argc, char **argv) {
  const size_t n = bench::isLarge(argc, argv) ? 60000011 : 200003;
  const thrust::device_vector<unsigned> input = bench::randomInts<unsigned>(n, 1, 4000000000u);
  thrust::device_vector<unsigned> keys(n);

  double ms = bench::medianMs([&] {
    CHECK(cudaMemcpy(keys.data().get(), input.data().get(), n * sizeof(unsigned), cudaMemcpyDeviceToDevice));
    thrust::sort(keys.begin(), keys.end());
  });
  bench::report("thrust_sort", ms, bench::checksum(keys.data().get(), n));
}
