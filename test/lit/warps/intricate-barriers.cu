// A kernel whose barriers PoCL would mishandle gets a second portable text; others do not.
// RUN: %translate
// RUN: FileCheck %s --implicit-check-not=simple < %t/out/input.resumable.cl
// RUN: FileCheck %s --check-prefix=USUAL --implicit-check-not=_resume < %cl

// CHECK: void leaves_loop_resume(
// USUAL: if (k == stop) return;
__global__ void leaves_loop(int *a, int n, int stop) {
  for (int k = 0; k < n; k++) {
    __syncthreads();
    if (k == stop) return;
    a[threadIdx.x]++;
    __syncthreads();
  }
}

__global__ void simple(int *a, int n) {
  for (int k = 0; k < n; k++) __syncthreads();
  while (__any(a[threadIdx.x]-- > 0)) {}
  return;
}

// CHECK: void skips_barrier_resume(
__global__ void skips_barrier(int *a, int n) {
  if (n > 1) __syncthreads();
  if (a[threadIdx.x]) a[threadIdx.x]++;
}
