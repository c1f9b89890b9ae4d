// Pointers to methods differ on the two sides, and pass through memory and arguments.
// RUN: cuclid verify %s --strict 2>&1 | FileCheck %s
// RUN: cuclid verify %s --reference-only 2>&1 | FileCheck %s
// CHECK: 1 2 3 3 2 1 1
// CHECK: passed: 2 launches
#include <cstdio>
namespace {
struct Hidden { int pad = 3; __device__ virtual int third() { return pad; } };
}
struct Shape { __device__ virtual int sides() = 0; };
struct Tool : Shape, Hidden {
  __device__ int first() { return 1; }
  __device__ int sides() override { return 2; }
};
using Method = int (Tool::*)();
__device__ Method initial[2] = {&Tool::first, &Tool::sides};
__global__ void choose(void *out) {
  Method *methods = (Method *)out;
  methods[0] = &Tool::first, methods[1] = &Shape::sides, methods[2] = &Hidden::third, methods[3] = nullptr;
}
__global__ void call(Method *stored, Method given) {
  Tool tool;
  printf("%d %d %d %d %d %d %d\n", (tool.*stored[0])(), (tool.*stored[1])(), (tool.*stored[2])(), (tool.*given)(),
         (tool.*initial[1])(), stored[0] == &Tool::first, !stored[3]);
  stored[3] = initial[0];
}
int main() {
  Method *methods, third;
  cudaMalloc(&methods, 4 * sizeof(Method));
  choose<<<1, 1>>>(methods);
  cudaMemcpy(&third, methods + 2, sizeof third, cudaMemcpyDeviceToHost);
  call<<<1, 1>>>(methods, third);
  cudaDeviceSynchronize();
}
