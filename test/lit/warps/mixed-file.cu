// On NVIDIA, a kernel without sync points runs from the portable text, so all of that text must build there.
// DEFINE: %{build} = clang -x cl -cl-std=CL1.2 -target nvptx64-nvidia-nvcl -march=sm_80 -DCUCLID_NATIVE -I %t/out -fsyntax-only
// RUN: %translate && %{build} %cl && %{build} %native_cl
// RUN: FileCheck %s --implicit-check-not=plain < %native_cl

__global__ void plain(float *x, int n) { *x = __log2f(n) + __expf(n) + __sinf(n) + __powf(n, 2); }

// CHECK: __kernel void voting(
__global__ void voting(int *x) {
  if (threadIdx.x < 32) *x = __ballot_sync(~0u, *x);
}
