// RUN: %translate --target portable && FileCheck %s < %cl

// A device without double precision can still build the other kernels.
// CHECK:      __kernel void single(__global float *x) { *x = 0.5f * *x; }
// CHECK:      #ifdef cl_khr_fp64
// CHECK-NEXT: __kernel void widened(__global float *x) { *x = 0.1 * *x; }
// CHECK-NEXT: #endif
__global__ void single(float *x) { *x = (float)0.5 * *x; }
__global__ void widened(float *x) { *x = 0.1 * *x; }
