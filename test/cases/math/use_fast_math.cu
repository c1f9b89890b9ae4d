// FLAGS: --use_fast_math
// Single-precision functions become the intrinsics; NaN, infinity, doubles and
// the operations that name their rounding are unharmed.
#include "Inputs/support.h"

__global__ void evaluate(float *values) {
  float two = values[0], zero = values[1], three = values[2];
  const float results[] = {powf(-two, two),
                           float(pow(-double(two), two)),
                           zero / zero,
                           two / zero,
                           float(isnan(logf(-two))),
                           expf(two),
                           sinf(two),
                           tanhf(100 * two),
                           float(__fdiv_rn(two, three) == 0x1.555556p-1f),
                           float(__fsqrt_rn(two) == 0x1.6a09e6p0f),
                           erfinvf(two / three)};
  memcpy(values, results, sizeof results);
}

int main() {
  std::vector<float> values = {2, 0, 3};
  values.resize(11);
  float *device = upload(values);
  evaluate<<<1, 1>>>(device);
  for (float value : download(device, values.size()))
    printf(" %.4g", std::isnan(value) ? NAN : value);
  printf("\n");
}
