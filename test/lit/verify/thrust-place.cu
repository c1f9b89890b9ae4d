// A launch of Thrust's is placed at the call of its algorithm.
// RUN: not cuclid verify %s 2>&1 | FileCheck %s
#include <thrust/execution_policy.h>
#include <thrust/fill.h>

template <class T> void fill(T *values, int count) {
  // CHECK: thrust-place.cu:[[# @LINE + 1]]: note: launched here
  thrust::fill(thrust::device, values, values + count, 1);
}

int main() {
  int *values;
  cudaMalloc(&values, 8 * sizeof(int));
  thrust::fill_n(thrust::device, values, 8, 0);
  fill(values, 9);
}
