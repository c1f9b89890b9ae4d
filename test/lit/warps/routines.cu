// A library's long function with sync points is resumed, not inlined, and gives the same results.
// RUN: %translate --target cpu && FileCheck %s < %cpu_cl
// RUN: cuclid run %s | FileCheck %s --check-prefix=OUT
// RUN: CUCLID_TARGET=portable cuclid run %s | FileCheck %s --check-prefix=OUT
#include <cstdio>

# 1 "library.h" 3
__device__ void step(int *sum, int gap) { *sum += __shfl_xor_sync(~0u, *sum, gap); }

// CHECK:     int total_resume(
// CHECK:       switch (cuclid_site(fiber) - base) {
// CHECK-NOT: int total_resume(
__device__ int total(int own, int *calls) {
  if (own < 0) return 0;
  step(&own, 1), step(&own, 2), step(&own, 4), step(&own, 8), step(&own, 16);
  for (int i = 0; i < 2; i++) *calls += __popc(__activemask()) / 32;
  __syncwarp(), __syncwarp(), __syncwarp(), __syncwarp(), __syncwarp(), __syncwarp();
  return own;
}
# 21 "routines.cu"

// CHECK:      cuclid_begin_call(fiber);
// CHECK-NEXT: resume_2:
// CHECK:      total_resume(fiber, &frame->call, 1,
// CHECK:      if (cuclid_is_waiting(fiber))
__global__ void twice() {
  int calls = 0, sum = 0;
  if (threadIdx.x < 32) __syncthreads();
  for (int round = 0; round < 3; round++) sum += total(threadIdx.x + round, &calls);
  if (threadIdx.x >= 32) __syncthreads();
  sum += total(threadIdx.x < 32 ? -1 : 1, &calls);
  if (threadIdx.x % 32 == 7) printf("%d: %d in %d\n", threadIdx.x, sum, calls);
}

// OUT-DAG: 7: 1584 in 6
// OUT-DAG: 39: 4688 in 8
int main() {
  twice<<<1, 64>>>();
  return cudaDeviceSynchronize();
}
