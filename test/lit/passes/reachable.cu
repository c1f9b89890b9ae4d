// RUN: (! { %translate; }) 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: test ! -e %cl

__device__ void never_called() { asm("trap;"); _Complex int z = 1; }
__device__ int elsewhere(int);
int on_host = 1;

// CHECK:      input.cu:[[#@LINE+5]]:{{[0-9]+}}: error: 'elsewhere' is used in device code but is not defined
// CHECK:      hint: define it in this file
// CHECK:      input.cu:[[#@LINE+5]]:{{[0-9]+}}: error: the type '_Complex int' cannot be translated
// CHECK:      input.cu:[[#@LINE+5]]:{{[0-9]+}}: note: 'inner' is called from 'outer<int>' here
// CHECK:      input.cu:[[#@LINE+5]]:{{[0-9]+}}: note: 'outer<int>' is called from 'second' here
__global__ void first(int *out) { *out = elsewhere(1); }

__device__ int inner(int v) { _Complex int z; return v; }
template <class T> __device__ T outer(T v) { return inner(v); }
__global__ void second(int *out) { *out = outer(*out); }
