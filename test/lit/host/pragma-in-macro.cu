// A macro use that is written out keeps its pragmas, and loses CUDA's attributes.
// RUN: %translate
// RUN: FileCheck %s < %cpp

#define DEFINE(name)                                        \
  __global__ __launch_bounds__(64) void name(int *p) {      \
    _Pragma("unroll") for (int i = 0; i < 2; ++i) p[i] = 1; \
  }                                                         \
  void run_##name(int *p) { _Pragma("omp critical") { name<<<1, 1>>>(p); } }
// CHECK: {{^}}void k(int *p) { cuclid::stub(::k, p); } void run_k(int *p) { _Pragma("omp critical") { (cuclid::Config(1, 1), k(p)); } }
DEFINE(k)
