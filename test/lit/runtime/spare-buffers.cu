// Where allocations are plain buffers, a freed one serves the next of its size, and never two at once.
// RUN: gcc -shared -fPIC %S/Inputs/small-device.c -o %t.so
// RUN: cuclid-nvcc %s -o %t && env LD_PRELOAD=%t.so %t | FileCheck %s
#include <cstdio>
#include <set>
#include <vector>

__global__ void mark(int *cell, int value) { *cell = value; }

int main() {
  std::set<int *> seen;
  int reused = 0, wrong = 0;
  for (int round = 0; round < 2; round++) {
    std::vector<int *> live(40);
    for (int i = 0; i < 40; i++) {
      cudaMalloc(&live[i], 64 << i % 2);
      reused += !seen.insert(live[i]).second;
      mark<<<1, 1>>>(live[i], i);
    }
    for (int i = 0, value; i < 40; i++) {
      cudaMemcpy(&value, live[i], sizeof value, cudaMemcpyDeviceToHost);
      wrong += value != i;
      cudaFree(live[i]);
    }
  }
  // CHECK: reused: 1, wrong: 0, cudaSuccess
  std::printf("reused: %d, wrong: %d, %s\n", reused >= 16, wrong, cudaGetErrorName(cudaGetLastError()));
}
