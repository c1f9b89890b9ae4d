// RUN: %translate --target portable && FileCheck %s < %cl

// CHECK: static float2 float2_add(float2 a, float2 b)
__device__ float2 operator+(const float2 &a, const float2 &b) { return {a.x + b.x, a.y + b.y}; }

// These could tell a copy from the original.
// CHECK: static int changes(__global const int *a, __global int *b)
// CHECK: static bool same(__global const int *a, __global const int *b)
// CHECK: static int sometimes(bool valid, __global const int *a)
__device__ int changes(const int &a, int &b) { return b = 1, a; }
__device__ bool same(const int &a, const int &b) { return &a == &b; }
__device__ int sometimes(bool valid, const int &a) { return valid ? a : 0; }

// CHECK: v[0] = float2_add(float2_add(v[1], v[2]), v[3]);
__global__ void values(float2 *v, int *p) {
  v[0] = v[1] + v[2] + v[3];
  p[0] = changes(p[0], p[1]) + same(p[0], p[1]) + sometimes(p[0], p[-1]);
}
