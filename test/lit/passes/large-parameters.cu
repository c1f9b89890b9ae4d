// RUN: %translate --target portable && FileCheck %s < %cl

struct Large { int cells[500]; };
__device__ int first(const Large &large) { return large.cells[0]; }
__device__ void clear(const Large &large) { const_cast<Large &>(large).cells[0] = 0; }

// A large argument is copied for each thread only if the thread may change it.
// CHECK-LABEL: __kernel void reads(__global const Large *restrict large, __global int *out) {
// CHECK-NEXT:    *out = large->cells[threadIdx.x] + first(large);
__global__ void reads(Large large, int *out) { *out = large.cells[threadIdx.x] + first(large); }

// CHECK-LABEL: __kernel void changes(
// CHECK-NEXT:    Large large = *large_arg;
__global__ void changes(Large large, int *out) { *out = large.cells[threadIdx.x]++; }

// CHECK-LABEL: __kernel void cheats(
// CHECK-NEXT:    Large large = *large_arg;
__global__ void cheats(Large large) { clear(large); }

__device__ int last(Large &large, int *out) { return *out = large.cells[499]; }
__device__ int *second(Large &large) { return large.cells + 1; }
struct Holder { Large *large; };
__device__ void clear(Holder &holder) { holder.large->cells[0] = 0; }

// CHECK-LABEL: __kernel void lends(__global const Large *restrict large, __global int *out) {
__global__ void lends(Large large, int *out) { out[1] = last(large, out) + *second(large); }

// CHECK-LABEL: __kernel void follows(
// CHECK-NEXT:    Large large = *large_arg;
__global__ void follows(Large large) { *second(large) = 0; }

// CHECK-LABEL: __kernel void holds(
// CHECK-NEXT:    Large large = *large_arg;
__global__ void holds(Large large) {
  Holder holder = {&large};
  clear(holder);
}

// CHECK-LABEL: __kernel void puns(
// CHECK-NEXT:    Large large = *large_arg;
__global__ void puns(Large large) {
  union { int *pointer; size_t bits; } both = {large.cells};
  *(int *)both.bits = 0;
}
