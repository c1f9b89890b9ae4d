// Kernels that draw from cuRAND, and that work on what a library wrote, are verified like any other.
// RUN: cuclid verify %s -lcublas -lcurand --strict 2>&1 | FileCheck %s
// CHECK: statuses 0
#include <cublas_v2.h>
#include <curand_kernel.h>

__global__ void perturb(float *values) {
  curandState state;
  curand_init(7, threadIdx.x, 3, &state);
  values[threadIdx.x] += curand_uniform(&state);
}

int main() {
  float *values, two = 2;
  curandGenerator_t generator;
  cublasHandle_t handle;
  int status = cudaMalloc(&values, 32 * sizeof(float));
  status |= curandCreateGenerator(&generator, CURAND_RNG_QUASI_SOBOL32) | cublasCreate(&handle);
  status |= curandGenerateUniform(generator, values, 32);
  perturb<<<1, 32>>>(values);
  status |= cublasSscal(handle, 32, &two, values, 1);
  perturb<<<1, 32>>>(values);
  printf("statuses %d\n", status | cudaDeviceSynchronize());
}
