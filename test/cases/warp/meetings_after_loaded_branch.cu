// Lanes part on values from memory, and meet again at different shuffles.
#include <cstdio>

__global__ void rounds(const int *skips, int *out) {
  int t = threadIdx.x, sum = 0;
  for (int round = 0; round < 4; round++)
    if (round % 2 != skips[t]) sum = sum * 100 + __shfl_xor_sync(~0u, round * 10 + t % 4, 1);
  out[t] = sum;
}

int main() {
  int *skips, *out;
  cudaMallocManaged(&skips, 64 * sizeof(int));
  cudaMallocManaged(&out, 64 * sizeof(int));
  for (int t = 0; t < 64; t++) skips[t] = t % 2;
  rounds<<<1, 64>>>(skips, out);
  int status = cudaDeviceSynchronize();
  printf("%d %d %d %d\n", out[0], out[1], out[34], out[63]);
  return status;
}
