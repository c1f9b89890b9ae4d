// A C++14 file gets a Thrust that accepts it, and -rdc does not make Thrust launch from the device.
// RUN: cuclid run --target native,cpu -std=c++14 %s | FileCheck %s
// RUN: %if cccl %{ cuclid run --target native,cpu -rdc=true %s | FileCheck %s %}
#include <cstdio>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

__global__ void double_total(int *values) { values[0] = 2 * thrust::reduce(thrust::device, values, values + 4); }

// CHECK: 3021
int main() {
  thrust::device_vector<int> values(1000, 3);
  double_total<<<1, 1>>>(values.data().get());
  printf("%d\n", thrust::reduce(values.begin(), values.end()));
}
