// RUN: (! { %translate; }) 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: test ! -e %cl

__device__ void never_called() { asm("trap;"); __int128 wide = 1; }
__device__ int elsewhere(int);
int on_host = 1;

// CHECK:      input.cu:[[#@LINE+5]]:{{[0-9]+}}: error: 'elsewhere' is used in device code but is not defined
// CHECK:      hint: define it in this file
// CHECK:      input.cu:[[#@LINE+5]]:{{[0-9]+}}: error: the type '__int128' cannot be translated
// CHECK:      input.cu:[[#@LINE+5]]:{{[0-9]+}}: note: 'inner' is called from 'outer<int>' here
// CHECK:      input.cu:[[#@LINE+5]]:{{[0-9]+}}: note: 'outer<int>' is called from 'second' here
__global__ void first(int *out) { *out = elsewhere(1); }

__device__ int inner(int v) { __int128 wide = v; return wide; }
template <class T> __device__ T outer(T v) { return inner(v); }
__global__ void second(int *out) { *out = outer(*out); }
