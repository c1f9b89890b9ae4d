// RUN: %translate --target portable && FileCheck %s --implicit-check-not=cuclid_ptr --implicit-check-not=aliased < %cl

// A record gets one version for each set of spaces that its members point to.
// CHECK:      __global int *data;
// CHECK-NEXT: } View;
// CHECK:      __local int *data;
// CHECK-NEXT: } View_local;
struct View { int *data; };

// A helper is cloned only if it is used with several spaces, and its result follows its argument.
// CHECK-DAG: static __global int *next_global(__global int *p)
// CHECK-DAG: static __local int *next_local(__local int *p)
// CHECK-DAG: static int *next_private(int *p)
// CHECK-DAG: static int first_global(View v)
// CHECK-DAG: static int first_local(View_local v)
// CHECK-DAG: static int optional(__global const int *p)
__device__ int *next(int *p) { return p + 1; }
__device__ int first(View v) { return *v.data; }
__device__ int optional(const int *p) { return p ? *p : 0; }

// CHECK-LABEL: __kernel void mixed(
// CHECK:       __local int *later = NULL;
// CHECK:       __local int *rows[2] = {tile, later};
// CHECK:       optional(out) + optional(NULL)
__global__ void mixed(int *out) {
  __shared__ int tile[8];
  int own[2] = {1, 2};
  int *later = nullptr;
  later = next(tile);
  int *rows[2] = {tile, later};
  *next(out) = *next(own) + first({out}) + first({rows[1]});
  out[0] = optional(out) + optional(nullptr);
}
