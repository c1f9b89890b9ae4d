// On NVIDIA, control flow stays as it is, and only kernels with sync points get a text.
// RUN: %translate
// RUN: FileCheck %s --implicit-check-not=plain --implicit-check-not=__local < %native_cl

__global__ void plain(int *a) { *a = 1; }

// CHECK-LABEL: void votes(__global float *a) {
// CHECK-NEXT: if (threadIdx.x > 40) return;
// CHECK-NEXT: while (cuclid_any(*a > 1)) *a = as_float(cuclid_shfl_xor_sync(3, as_uint(*a), 1, 32));
// CHECK-NEXT: if (threadIdx.x < 32) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
__global__ void votes(float *a) {
  if (threadIdx.x > 40) return;
  while (__any(*a > 1)) *a = __shfl_xor_sync(3, *a, 1);
  if (threadIdx.x < 32) __syncthreads();
}

// CHECK-LABEL: void bounded(
// CHECK-NEXT: __builtin_assume(threadIdx.x < 256{{u?}});
__global__ void __launch_bounds__(256) bounded() { __syncthreads(); }
