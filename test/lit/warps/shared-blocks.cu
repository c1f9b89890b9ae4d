// On a CPU, the work-items of a small grid share its blocks, unless the warps of a block have something in common.
// RUN: cuclid-nvcc %s -o %t
// RUN: env POCL_MAX_PTHREAD_COUNT=8 CUCLID_LOG=1 %t 2>&1 | FileCheck %s
// CHECK: launch apart: target cpu, grid 1x1x2, block 128x1x1, global 1x1x8
// CHECK: launch apart: target cpu, grid 1x1x2, block 70x1x1, global 1x1x4
// CHECK: launch together: target cpu, grid 1x1x2, block 128x1x1, global 1x1x2
// CHECK: 0 wrong
#include <cstdio>

__managed__ int visits[3][2][128];

// The second launch is not regular, so there the first work-item runs loops.
__global__ void apart(int launch, int rounds) {
  for (int i = 0; i < rounds; i++) visits[launch][blockIdx.z][threadIdx.x] += gridDim.z + blockIdx.x * blockDim.x / 32;
  if ((blockIdx.x * blockDim.x + threadIdx.x) / 32 > 9) visits[0][0][0] = -1;
}

__global__ void together(int rounds) {
  __shared__ int count;
  for (int i = 0; i < rounds; i++) {
    atomicAdd(&count, 1);
    visits[2][blockIdx.z][threadIdx.x] += gridDim.z;
  }
}

int main() {
  apart<<<dim3(1, 1, 2), 128>>>(0, 3);
  apart<<<dim3(1, 1, 2), 70>>>(1, 3);
  together<<<dim3(1, 1, 2), 128>>>(3);
  int wrong = cudaDeviceSynchronize();
  for (int launch = 0; launch < 3; launch++)
    for (int i = 0; i < 256; i++) wrong += visits[launch][i / 128][i % 128] != (launch == 1 && i % 128 >= 70 ? 0 : 6);
  fprintf(stderr, "%d wrong\n", wrong);
}
