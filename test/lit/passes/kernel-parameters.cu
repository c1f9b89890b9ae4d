// RUN: %translate --target portable && FileCheck %s < %cl

struct Plain { float x, y; };
struct View { int *data; };
struct Large { int cells[500]; };

// CHECK-LABEL: __kernel void legal(Plain p, __global View *views, char c) {
__global__ void legal(Plain p, View *views, char c) { *views->data = p.x + c; }

// CHECK-LABEL: __kernel void disguised(uchar flag_byte, __global void *rows_arg, bytes_8 v_bytes) {
// CHECK-NEXT:    bool flag = flag_byte;
// CHECK-NEXT:    __global int *__global *rows = (__global int *{{ ?}}__global *)rows_arg;
// CHECK-NEXT:    View v = *(View *)&v_bytes;
__global__ void disguised(bool flag, int **rows, View v) { *v.data = flag + **rows; }

// A large argument is copied for each thread only if the thread changes it.
// CHECK-LABEL: __kernel void reads(__global const Large *restrict large, __global int *out) {
// CHECK-NEXT:    *out = large->cells[threadIdx.x];
__global__ void reads(Large large, int *out) { *out = large.cells[threadIdx.x]; }

// CHECK-LABEL: __kernel void changes(
// CHECK-NEXT:    Large large = *large_arg;
__global__ void changes(Large large, int *out) { *out = large.cells[threadIdx.x]++; }
