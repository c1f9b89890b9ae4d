// RUN: %translate --target portable && FileCheck %s < %cl

// CHECK-DAG: static int dot_(int a)
// CHECK-DAG: static int size_int(int v)
// CHECK-DAG: static int size_float(float v)
// CHECK-DAG: static int only_long_3(void)
__device__ int dot(int a) { return a; }
__device__ int size(int v) { return 1; }
__device__ int size(float v) { return 2; }
template <class T, int N> __device__ int only() { return N; }

// A local may have a built-in's name, unless its function needs the built-in.
// CHECK-LABEL: __kernel void names(__global float *global_) {
// CHECK-NEXT:    float length = 1, sin_2 = sin(length), local_ = 2;
// CHECK-NEXT:    for (int i = 0; i < 2; i++)
// CHECK-NEXT:      for (int i = 0; i < 3; i++) length += i;
__global__ void names(float *global) {
  float length = 1, sin = sinf(length), local = 2;
  for (int i = 0; i < 2; i++)
    for (int i = 0; i < 3; i++) length += i;
  *global = length + sin + local + dot(1) + size(1) + size(1.0f) + only<long, 3>();
}
