// RUN: %translate --target portable && FileCheck %s < %cl

// CHECK:      float4 own = points[0];
// CHECK-NEXT: own.y = points[1].x;
// CHECK-NEXT: ((__global float *)&points[threadIdx.x])[2] = own.y;
// CHECK-NEXT: float *w = &((float *)&own)[3];
__global__ void components(float4 *points) {
  float4 own = points[0];
  own.y = points[1].x;
  points[threadIdx.x].z = own.y;
  float *w = &own.w;
  points[2] = make_float4(*w, 0, 0, 0);
}
