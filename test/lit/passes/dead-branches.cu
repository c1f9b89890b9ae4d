// A library's branches that cannot run go; the author's stay.
// RUN: %translate --target portable && FileCheck %s --implicit-check-not=unreached < %cl

// CHECK-LABEL: __kernel void own(
// CHECK:         for (int i = 1; i < 1; i++)
__global__ void own(int *p) {
  for (int i = 1; i < 1; i++) p[i] = 1;
}

# 1 "library.h" 3
__device__ void unreached(int *p) { p[0] = p[1] + 1, __syncthreads(); }
__device__ bool is_aligned(int *) { return false; }

// CHECK-LABEL: static void layered_1(
// CHECK:         p[2] = 3;
// CHECK:         for (int word = 0; word < 1; word++)
template <int Words> __device__ void layered(int *p) {
  for (int word = 1; word < Words; word++) unreached(p);
  if (is_aligned(p) && p[0]) unreached(p);
  else p[2] = 3;
  for (int word = 0; word < Words; word++) p[word]++;
}

__global__ void user(int *p) { layered<1>(p); }
