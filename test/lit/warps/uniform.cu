// Control flow that the whole block takes together stays as it was written.
// RUN: %translate --remarks 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s --implicit-check-not=active --implicit-check-not=in_loop --implicit-check-not=in_if < %cl

__device__ int tiles(int n) { return (n + 15) / 16; }

// REMARK: remark: kernel 'tiled' keeps its control flow
// CHECK-LABEL: void tiled(
// CHECK-NOT:  cuclid_
// CHECK:      if (n == 0) return;
// CHECK-NEXT: for (int tile = first[blockIdx.x]; tile < tiles(n); tile++) {
// CHECK-NEXT:   if (tile == 7) continue;
// CHECK-NEXT:   if (threadIdx.x < 16) row[threadIdx.x] = out[tile];
// CHECK-NEXT:   barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
// CHECK-NEXT: }
// CHECK-NEXT: if (threadIdx.x > 0) return;
__global__ void tiled(int *out, int *first, int n) {
  __shared__ int row[16];
  if (n == 0) return;
  for (int tile = first[blockIdx.x]; tile < tiles(n); tile++) {
    if (tile == 7) continue;
    if (threadIdx.x < 16) row[threadIdx.x] = out[tile];
    __syncthreads();
  }
  if (threadIdx.x > 0) return;
  *out = row[3];
}

// CHECK-LABEL: void sum(
// CHECK:      for (int offset = 16; offset > 0; offset /= 2)
// CHECK-NEXT:   x += as_float(cuclid_shfl_down_sync(&warp, true, ~0u, as_uint(x), offset, 32));
// CHECK:      while (cuclid_syncthreads_or(&warp, true, x > 1)) x /= 2;
__global__ void sum(float *out) {
  float x = out[threadIdx.x];
  for (int offset = 16; offset > 0; offset /= 2) x += __shfl_down_sync(~0u, x, offset);
  while (__syncthreads_or(x > 1)) x /= 2;
  *out = x;
}
