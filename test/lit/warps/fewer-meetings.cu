// RUN: %translate && FileCheck %s < %cl && FileCheck %s --check-prefix=NATIVE < %native_cl

// Threads that are idle in it never come to a sync point again.
// CHECK-LABEL: int last(
// CHECK-NOT:   cuclid_check_mask
// CHECK-LABEL: void ends(
__device__ int last(int x) { return __shfl_xor_sync(~0u, x, 1); }
__global__ void ends(int *p, int n) {
  if (threadIdx.x >= n) return;
  p[0] = last(last(p[1]));
}

// CHECK-LABEL: int early(
// CHECK:       cuclid_check_mask
// CHECK-LABEL: void rejoins(
__device__ int early(int x) { return __shfl_xor_sync(~0u, x, 1); }
__global__ void rejoins(int *p, int n) {
  if (threadIdx.x < n) p[0] = early(p[1]);
  __syncthreads();
}

// CHECK-LABEL: int leaves(
// CHECK:       cuclid_check_mask
// CHECK-LABEL: void returns(
__device__ int leaves(int x) {
  if (x < 0) return 0;
  return __shfl_xor_sync(~0u, x, 1);
}
__global__ void returns(int *p) {
  p[0] = leaves(p[threadIdx.x]);
  __syncthreads();
}

// CHECK-LABEL: void present(
// CHECK-NOT:   cuclid_activemask
// CHECK:       cuclid_any(&warp,
__global__ void present(int *p) { p[0] = __any_sync(__activemask(), p[threadIdx.x]); }

// NATIVE-LABEL: void converges(
// NATIVE:       if (round < most)
// NATIVE-NEXT:  #pragma unroll 2
// NATIVE-NEXT:  do {
// NATIVE:       } while (round++, round < most);
__global__ void converges(float *p, int most) {
  for (int round = 0; round < most; round++) {
    p[threadIdx.x] *= 0.5f;
    if (__all_sync(~0u, p[threadIdx.x] < 1)) break;
  }
}
