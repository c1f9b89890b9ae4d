// One run shows every error, each at the user's line, and writes nothing.
// RUN: (! { %translate; }) 2>&1 | FileCheck %s
// RUN: test ! -e %cpp

int host_only();
#define TWICE(x) (x + missing_in_macro)

// CHECK: input.cu:[[@LINE+1]]:36: error: use of undeclared identifier 'missing'
__global__ void a(int *p) { p[0] = missing; }
// CHECK: input.cu:[[@LINE+1]]:36: error: use of undeclared identifier 'missing_in_macro'
__global__ void b(int *p) { p[0] = TWICE(1); }
// CHECK: input.cu:[[@LINE+2]]:36: error: no matching function for call to 'host_only'
// CHECK: note: {{.*}}call to __host__ function from __global__ function
__global__ void c(int *p) { p[0] = host_only(); }
// CHECK: input.cu:[[@LINE+1]]:{{[0-9]+}}: error: a launch from device code cannot be translated
__global__ void d() { a<<<1, 1>>>(nullptr); }
