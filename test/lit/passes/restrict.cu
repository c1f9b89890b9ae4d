// RUN: %translate --target portable && FileCheck %s < %cl

// CHECK: void alone(__global const int *restrict in, __global int *restrict out)
__global__ void alone(const int *__restrict__ in, int *__restrict__ out) { *out = *in; }

// CHECK: void together(__global const int *restrict in, __global int *out)
__global__ void together(const int *__restrict__ in, int *__restrict__ out) {
  out[threadIdx.x] = *in;
  __syncthreads();
  out[threadIdx.x] = out[0];
}
