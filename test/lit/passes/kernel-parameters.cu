// RUN: %translate --target portable && FileCheck %s < %cl

struct Plain { float x, y; };
struct View { int *data; };

// CHECK-LABEL: __kernel void legal(Plain p, __global View *views, char c) {
__global__ void legal(Plain p, View *views, char c) { *views->data = p.x + c; }

// CHECK-LABEL: __kernel void disguised(uchar flag_byte, __global void *rows_arg, bytes_8 v_bytes) {
// CHECK-NEXT:    bool flag = flag_byte;
// CHECK-NEXT:    __global int *__global *rows = (__global int *{{ ?}}__global *)rows_arg;
// CHECK-NEXT:    View v = *(View *)&v_bytes;
__global__ void disguised(bool flag, int **rows, View v) { *v.data = flag + **rows; }

// CHECK-LABEL: __kernel void hidden(__global void *cursor_arg) {
__device__ int *cursor;
__global__ void hidden() { *cursor = 1; }
