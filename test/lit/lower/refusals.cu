// RUN: (! { %translate; }) 2>&1 | FileCheck %s --implicit-check-not=error:

// One run shows them all, each with what to do.
__global__ void several(int *out, int n) {
  // CHECK:      input.cu:[[#@LINE+2]]:{{[0-9]+}}: error: a range of cases
  // CHECK:      hint: list each case
  switch (n) { case 1 ... 5: *out = 1; }
  // CHECK:      input.cu:[[#@LINE+2]]:{{[0-9]+}}: error: '__builtin_frame_address'
  // CHECK:      hint: use a function of CUDA's device library
  __builtin_frame_address(0);
  *out = 0;
}

int on_host() { return 1; }
// CHECK: input.cu:[[#@LINE+2]]:{{[0-9]+}}: error: {{.*}}host
// CHECK: hint: declare
__host__ __device__ int either() { return on_host(); }
__global__ void calls(int *out) { *out = either(); }
