// Volatile shared memory is read by all lanes before any writes it.
// RUN: %translate
// RUN: FileCheck %s < %cl
// RUN: FileCheck %s --check-prefix=NATIVE --implicit-check-not=barrier < %native_cl

// CHECK-LABEL: void scan(
// CHECK:      barrier(CLK_LOCAL_MEM_FENCE);
// CHECK-NEXT: int value = v[t] + v[t - 1];
// CHECK-NEXT: barrier(CLK_LOCAL_MEM_FENCE);
// CHECK-NEXT: v[t] = value;
// CHECK-NEXT: barrier(CLK_LOCAL_MEM_FENCE);
// CHECK-NEXT: *out = v[3];
// NATIVE: v[t] = value;
__global__ void scan(int *out) {
  __shared__ volatile int v[64];
  int t = threadIdx.x + 32;
  v[t] += v[t - 1];
  *out = v[3];
}

// CHECK-LABEL: void untouched(
// CHECK-NOT:  barrier
// CHECK:      plain[t] += far[t];
// CHECK-NEXT: far[t] = plain[t];
// CHECK-NEXT: }
__global__ void untouched(volatile int *far) {
  __shared__ int plain[32];
  int t = threadIdx.x;
  plain[t] += far[t];
  far[t] = plain[t];
}
