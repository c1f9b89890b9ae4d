// A device variable's first value must be known when the program is built.
// RUN: (! { %translate; }) 2>&1 | FileCheck %s --implicit-check-not=error:

struct Empty {
  __device__ Empty() {}
  int x;
};
struct Busy {
  __device__ Busy() : x(threadIdx.x) {}
  int x;
};
__device__ Empty fine;
// CHECK: input.cu:[[@LINE+1]]:17: error: the device variable 'wrong' needs code
__device__ Busy wrong;
struct Tidy {
  __device__ ~Tidy() { x = 0; }
  int x;
};
// CHECK: input.cu:[[@LINE+1]]:17: error: the device variable 'never' needs code
__device__ Tidy never;
