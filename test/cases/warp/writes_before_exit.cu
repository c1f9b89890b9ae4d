// A barrier waits until the threads that skip it have exited, so the others
// then see what those wrote on their way out.
#include <cstdio>
#include <initializer_list>

__device__ void put(int *where, int value) { *where = value; }

__global__ void afterBranch(int *out, int *) {
  __shared__ int left[64];
  int t = threadIdx.x;
  if (t < 32) {
    __syncthreads();
    out[t] = left[t + 32];
  }
  if (t >= 32) left[t] = t * 3;
}

__global__ void throughGlobal(int *out, int *scratch) {
  int t = threadIdx.x;
  if (t < 32) {
    __syncthreads();
    out[t] = scratch[t + 32];
  } else {
    put(scratch + t, t * 5);
  }
}

__global__ void afterLoop(int *out, int *scratch) {
  int t = threadIdx.x;
  for (int round = 0; round < 3; round++) {
    if (t >= 32 && round == 1) break;
    __syncthreads();
    if (round == 2) out[t] = atomicAdd(scratch, 0);
  }
  if (t >= 32) atomicAdd(scratch, t);
}

__global__ void inLaterCase(int *out, int *scratch) {
  int t = threadIdx.x;
  switch (t / 32) {
  case 0:
    __syncthreads();
    out[t] = scratch[t + 32];
    break;
  default:
    scratch[t] = t + 7;
  }
}

int main() {
  int *out, *scratch, seen[32];
  cudaMalloc(&out, sizeof seen);
  cudaMalloc(&scratch, 64 * sizeof(int));
  for (auto kernel : {afterBranch, throughGlobal, afterLoop, inLaterCase}) {
    cudaMemset(scratch, 0, 64 * sizeof(int));
    kernel<<<1, 64>>>(out, scratch);
    cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
    printf("%d %d\n", seen[0], seen[31]);
  }
  return cudaDeviceSynchronize();
}
