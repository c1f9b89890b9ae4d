// Lanes with one mask meet although they wait at different places in the code.
#include <cstdio>

__device__ int rank() { return threadIdx.y * blockDim.x + threadIdx.x; }

// Half of the named lanes skip the first site and find the others from the second.
__global__ void partialMask(int *out, unsigned, unsigned) {
  int lane = threadIdx.x, got = -1;
  if (lane < 4)
    got = __shfl_sync(0xff, lane + 100, 6);
  out[lane] = got;
  if (lane >= 4 && lane < 8)
    out[lane] = __shfl_sync(0xff, lane + 200, 1);
}

__global__ void masksEqualAtRunTime(int *out, unsigned one, unsigned other) {
  int lane = threadIdx.x;
  if (lane % 2)
    out[lane] = __shfl_xor_sync(one, lane + 100, 1);
  else
    out[lane] = __shfl_xor_sync(other, lane + 200, 1);
}

// Each lane of a tile comes to the one site in a round of its own.
__global__ void differentRounds(int *out, unsigned, unsigned) {
  int lane = threadIdx.x;
  for (int round = 0; round < 4; round++)
    if (lane % 4 == round)
      out[lane] = __ballot_sync(0xfu << (lane & 28), lane % 3 == 0) % 1000;
}

__global__ void votedMask(int *out, unsigned, unsigned) {
  int lane = threadIdx.x;
  unsigned mask = __ballot_sync(~0u, lane < 10);
  if (lane >= 10)
    return;
  if (lane < 3) {
    out[lane] = __shfl_sync(mask, lane + 100, 9);
    return;
  }
  out[lane] = __shfl_sync(mask, lane + 200, 2);
}

// With 16 threads to a row, a branch on the row cuts a warp in two.
__global__ void warpSpansRows(int *out, unsigned, unsigned) {
  if (threadIdx.y == 0)
    out[rank()] = __shfl_xor_sync(~0u, rank() + 100, 16);
  else
    out[rank()] = __shfl_xor_sync(~0u, rank() + 200, 16);
}

__global__ void offsetIndex(int *out, unsigned offset, unsigned) {
  int i = threadIdx.x + offset;
  if (i < 32)
    out[threadIdx.x] = __shfl_xor_sync(~0u, i + 100, 31);
  if (i >= 32)
    out[threadIdx.x] = __shfl_xor_sync(~0u, i + 200, 31);
}

void show(const char *name, void (*kernel)(int *, unsigned, unsigned), dim3 block, unsigned argument = ~0u) {
  int *out, seen[32];
  cudaMalloc(&out, sizeof seen);
  cudaMemset(out, 0, sizeof seen);
  kernel<<<1, block>>>(out, argument, argument);
  printf("%s: %s", name, cudaGetErrorName(cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost)));
  for (int value : seen)
    printf(" %d", value);
  printf("\n");
}

int main() {
  show("partial mask", partialMask, 32);
  show("masks equal at run time", masksEqualAtRunTime, 32);
  show("different rounds", differentRounds, 32);
  show("voted mask", votedMask, 32);
  show("warp spans rows", warpSpansRows, dim3(16, 2));
  show("the same, in one row", warpSpansRows, 32);
  show("offset index", offsetIndex, 32, 5);
}
