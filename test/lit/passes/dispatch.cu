// RUN: %translate --target portable && FileCheck %s --implicit-check-not=halve < %cl
// RUN: cuclid run %t/input.cu 2>&1 | FileCheck %s --check-prefix=WILD
#include <cstdio>

__device__ int twice(int v) { return 2 * v; }
__device__ float halve(float v) { return v / 2; }
__device__ int (*chosen)(int) = twice;
__device__ float (*other)(float) = halve;

// CHECK:      switch (id) {
// CHECK-NEXT: case twice_id:
// CHECK-NEXT:   return twice(v);
// CHECK-NEXT: }
// CHECK:      *out = call_int_int(f, 1, messages);
// WILD:       input.cu:[[#@LINE+2]]: {{.*}}pointer to no device function
// WILD:       failed: 1
__global__ void through(int *out, int (*f)(int)) { *out = f(1); }

int main() {
  int *out;
  cudaMalloc(&out, sizeof(int));
  through<<<1, 1>>>(out, nullptr);
  printf("failed: %d\n", cudaDeviceSynchronize() != cudaSuccess);
}
