// As under nvcc, an instantiation that the device never sees cannot be launched.
// RUN: rm -rf %t.cache && env XDG_CACHE_HOME=%t.cache cuclid run %s 2>&1 | FileCheck %s

// CHECK: host-only-kernel.cu:[[@LINE+1]]:36: warning: 'k<int>' exists only where __CUDA_ARCH__ is undefined
template <class T> __global__ void k(T) {}

int main() {
#ifndef __CUDA_ARCH__
  k<<<1, 1>>>(0);
#endif
  // CHECK: failed: 1
  printf("failed: %d\n", cudaGetLastError() != cudaSuccess);
}
