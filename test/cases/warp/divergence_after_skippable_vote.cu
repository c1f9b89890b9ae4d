// Threads part again after a branch that the whole block takes together, and that holds a vote.
#include <cstdio>

struct Base {
  unsigned char seed;
  __device__ Base(unsigned a) : seed(a) {}
  __device__ virtual unsigned step(unsigned) { return seed; }
};

struct Derived : Base {
  __device__ Derived(unsigned a) : Base(a * 3) {}
  __device__ unsigned step(unsigned a) override { return __popc(a) + 31 * __ffs(a) + seed; }
};

__global__ void part(unsigned *out, unsigned n) {
  unsigned t = threadIdx.x, a = (t + 1) * 2654435761u, b = t / 32 + n;
  if (blockIdx.x < 32) {
    if (__match_any_sync(0xffffffffu, n) % 3 != 1) {
      Base base(t / 32 % (a % 97 + 1));
      Derived derived(n * b);
      Base &either = ((t / 32 - a) >> 1) % 5 < 2 ? base : derived;
      a = either.step(a);
    }
  }
  if (__sad(t / 32, a, 5) % 4 && (t / 32 << n >> 1) % 5 == 4) a = a * 3 + (__mul24(b, t / 32) ^ __hadd(b, t / 32));
  out[t] = a;
}

int main() {
  unsigned *out, host[96], sum = 0;
  cudaMalloc(&out, sizeof host);
  part<<<1, 96>>>(out, 3);
  if (cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost) || cudaGetLastError()) return 1;
  for (unsigned value : host) sum = sum * 1000003 + value;
  printf("%u %u checksum %08x\n", host[2], host[95], sum);
}
