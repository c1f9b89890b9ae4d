// RUN: %translate --target portable && FileCheck %s < %cl

__device__ int hits;
__constant__ float weights[4];
__device__ int unused;

// CHECK-LABEL: static void count(__global int *hits, __local int *seen) {
// CHECK-SAME:    seen[threadIdx.x] = ++*hits;
__device__ void count() {
  __shared__ int seen[32];
  seen[threadIdx.x] = ++hits;
}

// CHECK-LABEL: __kernel void uses(
// CHECK-SAME:      __global float *out, __global int *hits, __global float *restrict weights,
// CHECK-NEXT:      __local cuclid_shared *dynamic_shared) {
// CHECK-NEXT:    __local int seen[32] __attribute__((aligned(16)));
// CHECK-NEXT:    count(hits, seen);
// CHECK-NEXT:    __local float *pool = (__local float *)dynamic_shared;
__global__ void uses(float *out) {
  count();
  extern __shared__ float pool[];
  *out = pool[0] * weights[1];
}

// CHECK-LABEL: __kernel void plain(__global float *out) { *out = 1; }
__global__ void plain(float *out) { *out = 1; }
