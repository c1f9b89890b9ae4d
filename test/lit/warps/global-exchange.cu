// Lanes that pass values through global memory with no sync point get what a GPU's lock-step gives them.
// RUN: %translate && FileCheck %s --check-prefix=TEXT < %cl
// RUN: for target in portable cpu; do CUCLID_TARGET=$target cuclid run %s | FileCheck %s || exit; done
// CHECK: 528 2 1
#include <cstdio>

// TEXT-LABEL: void fill(
// TEXT:       cells[i] = i + 1;
// TEXT-NEXT:  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
__device__ void fill(int *cells, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    cells[i] = i + 1;
}

__global__ void gathers(int *cells, int *out, int n) {
  fill(cells, n);
  if (threadIdx.x == 0)
    out[0] = (cells[0] + cells[31]) * 16;
  if (threadIdx.x < 2)
    out[1 + threadIdx.x] = cells[threadIdx.x ^ 1];
}

// TEXT-LABEL: void keepsToItself(
// TEXT-NOT:   barrier
__global__ void keepsToItself(int *cells, const int *in) {
  cells[threadIdx.x] = in[threadIdx.x + 1];
  cells[threadIdx.x] += in[0];
}

int main() {
  int *cells, *out, seen[3];
  cudaMalloc(&cells, 32 * sizeof(int));
  cudaMalloc(&out, sizeof seen);
  gathers<<<1, 64>>>(cells, out, 32);
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", seen[0], seen[1], seen[2]);
}
