// A reused counter does not make a uniform loop look divergent.
// RUN: %translate
// RUN: FileCheck %s --implicit-check-not=in_loop < %cl

// CHECK-LABEL: void reused(
// CHECK:      for (int [[I:i(_2)?]] = 8; [[I]] > 0; [[I]] /= 2) barrier(
// CHECK-NEXT: for (i = threadIdx.x;
__global__ void reused(int *a) {
  int i = threadIdx.x;
  a[i] = 0;
  for (i = 8; i > 0; i /= 2) __syncthreads();
  for (i = threadIdx.x; i < 100; i += 32) a[i]++;
}

// CHECK-LABEL: void read_after(
// CHECK:      for (i = 0; i < n; i++) barrier(
__global__ void read_after(int *a, int n) {
  int i;
  for (i = 0; i < n; i++) __syncthreads();
  *a = i;
}
