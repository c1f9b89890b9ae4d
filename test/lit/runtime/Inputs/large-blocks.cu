#include <cstdio>

__global__ void sum(int *out) {
  __shared__ int total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0) *out = total;
}

int main() {
  int *out, sums[2] = {};
  for (int i = 0; i < 2; i++) {
    cudaMalloc(&out, sizeof *out);
    sum<<<1, i ? 1024 : 256>>>(out);
    cudaMemcpy(sums + i, out, sizeof *out, cudaMemcpyDeviceToHost);
  }
  printf("%d %d\n", sums[0], sums[1]);
}
