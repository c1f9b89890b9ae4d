// A hundred votes, each under a condition of its own, in one kernel.
#include <cstdio>

template <int Count> __device__ unsigned votes(unsigned value) {
  bool take = value >> (Count % 13 + 9) & 1;
  unsigned taking = __ballot_sync(0xffffffff, take);
  if (take) value += __ballot_sync(taking, value & 4096);
  return votes<Count - 1>(value * 2654435761u + 1);
}
template <> __device__ unsigned votes<0>(unsigned value) { return value; }

__global__ void many(unsigned *out) { out[threadIdx.x] = votes<100>(threadIdx.x * 40503u); }

int main() {
  unsigned *out, host[96], sum = 0;
  cudaMalloc(&out, sizeof host);
  many<<<1, 96>>>(out);
  if (cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost) || cudaGetLastError()) return 1;
  for (unsigned value : host) sum = sum * 1000003u + value;
  printf("checksum %08x\n", sum);
}
