// Each thread changes its own copy of a record that the kernel takes by value.
// RUN: %strip %s > %t.cu
// RUN: for target in portable cpu; do CUCLID_TARGET=$target cuclid run %t.cu | FileCheck %s || exit 1; done
#include <cstdio>

struct Counts {
  unsigned of[5];
  __device__ void count(unsigned which) { of[which]++; }
};

__global__ void alone(unsigned *out, Counts counts) {
  counts.of[threadIdx.x % 2]++;
  out[threadIdx.x] = counts.of[0] + counts.of[1];
}

__global__ void together(unsigned *out, Counts counts) {
  counts.count(threadIdx.x % 2);
  __syncthreads();
  out[threadIdx.x] += 10 * counts.of[0];
}

int main() {
  unsigned *out, host[64];
  cudaMalloc(&out, sizeof host);
  alone<<<1, 64>>>(out, {{1, 2}});
  together<<<1, 64>>>(out, {{1, 2}});
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  // CHECK: 24 14
  printf("%u %u\n", host[62], host[63]);
}
