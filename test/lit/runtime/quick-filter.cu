// The sum that NVIDIA's GPUs use for linear filtering follows the exact one, also for infinities and the largest floats.
// RUN: cuclid run %s | FileCheck %s
// CHECK: 0 of 131072 differ
#include <cfloat>
#include <cmath>
#include <cstdio>

__global__ void compare(int *differing) {
  using namespace __cuclid;
  const float values[] = {1.1f, -7.3f, FLT_MAX, -FLT_MAX, 3e36f, INFINITY, -INFINITY, NAN};
  const int places[] = {1, 77, 128, 200, 254, 255};
  float t[4], largest = 0;
  for (int i = 0; i < 4; i++)
    t[i] = values[blockIdx.x >> 3 * i & 7], largest = fmaxf(largest, fabsf(t[i]));
  uint4 texels = {float_bits(t[0]), float_bits(t[1]), float_bits(t[2]), float_bits(t[3])};
  int4 weights = weights_of(places[threadIdx.x % 6], places[threadIdx.x / 6], 256);
  QuickSum quick;
  ExactSum exact;
  quick.add(texels, weights, 4);
  exact.add(texels, weights, 4);
  float got = bits_float(quick.result(4)), wanted = bits_float(exact.result(4));
  bool is_flat = t[0] == t[1] && t[0] == t[2] && t[0] == t[3];
  bool agrees = isnan(wanted)               ? isnan(got)
                : is_flat || isinf(wanted) ? got == wanted
                                            : fabsf(got - wanted) <= largest * 0x1p-21f;
  if (!agrees && atomicAdd(differing, 1) < 9)
    printf("%g %g %g %g by %d %d %d %d: %g, not %g\n", t[0], t[1], t[2], t[3], weights.x, weights.y, weights.z, weights.w, got, wanted);
}

int main() {
  int *differing;
  cudaMallocManaged(&differing, sizeof *differing);
  *differing = 0;
  compare<<<4096, 32>>>(differing);
  if (cudaDeviceSynchronize() == cudaSuccess)
    printf("%d of %d differ\n", *differing, 4096 * 32);
}
