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

struct Tensor { int *data, sizes[8]; };
__device__ void fill(Tensor &tensor, int axis) { tensor.data[tensor.sizes[axis]] = 1; }
__device__ void shrink(Tensor &tensor, int axis) { tensor.sizes[axis]--; }

// CHECK-LABEL: __kernel void indexed(bytes_40 t_bytes, int axis) {
// CHECK-NEXT:    Tensor *t = (Tensor *)&t_bytes;
// CHECK:         fill(t, t->sizes[axis]);
__global__ void indexed(Tensor t, int axis) { fill(t, t.sizes[axis]); }

// CHECK-LABEL: __kernel void shrunk(bytes_40 t_bytes, int axis) {
// CHECK-NEXT:    Tensor t = *(Tensor *)&t_bytes;
__global__ void shrunk(Tensor t, int axis) { shrink(t, axis), fill(t, axis); }

// CHECK-LABEL: __kernel void looked(__global int *out, __global const int *restrict primes) {
__device__ const int primes[] = {2, 3, 5};
__global__ void looked(int *out) { *out = primes[*out]; }
