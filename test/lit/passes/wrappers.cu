// RUN: %translate --target portable --expt-relaxed-constexpr && FileCheck %s < %cl
#include <array>

// The author's own helpers stay, however short.
// CHECK: static int own(int x) { return x; }
__device__ int own(int x) { return x; }

// CHECK: *out = own(values.elems[threadIdx.x]) + *in;
__global__ void wrapped(int *out, const int *in, std::array<int, 4> values) {
  *out = own(values[threadIdx.x]) + __ldg(in);
}
