// A crash names the stage and the line, and says how to report it. Clang crashes when asked to.
// RUN: (! { %translate; }) 2>&1 | FileCheck %s

// CHECK: Please report it on the project's issue tracker
// CHECK: input.cu:[[#@LINE+2]]:{{[0-9]+}}: error: internal error in 'parse': the translator crashed
__global__ void k(int *p) {
  *p = 1;
#pragma clang __debug crash
}
