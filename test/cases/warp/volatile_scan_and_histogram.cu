// More code that counts on a warp running in step: a scan, whose lanes read what lower lanes write, a
// reduction with chained assignments, and a histogram whose lanes find out whose write won.
#include <cstdio>
#include <cstdlib>
#include <vector>

__device__ unsigned warp_scan(unsigned value, volatile unsigned *row) {
  unsigned at = 2 * threadIdx.x - threadIdx.x % 32;
  row[at] = 0;
  at += 32;
  row[at] = value;
  for (unsigned offset = 1; offset < 32; offset <<= 1) row[at] += row[at - offset];
  return row[at];
}

__global__ void scan(unsigned *out) {
  __shared__ unsigned rows[2 * 96];
  out[threadIdx.x] = warp_scan(threadIdx.x * 2654435761u >> 24, rows);
}

__global__ void chained(unsigned *out) {
  __shared__ volatile unsigned part[64];
  unsigned t = threadIdx.x, sum = t * t + 1;
  part[t] = sum;
  __syncthreads();
  if (t < 32) {
    part[t] = sum = sum + part[t + 32];
    part[t] = sum = sum + part[t ^ 16];
    sum = part[t] = sum + part[t ^ 8];
    if (t % 8 >= 4) part[t] = sum = sum * 3 + part[t - 4];
    out[t] = part[31 - t] + sum;
  }
}

__global__ void histogram(unsigned *out) {
  __shared__ unsigned bins[3][32];
  unsigned lane = threadIdx.x % 32;
  volatile unsigned *mine = bins[threadIdx.x / 32];
  mine[lane] = 0;
  for (unsigned i = threadIdx.x; i < 500; i += blockDim.x) {
    unsigned bin = (i * 2654435761u >> 20) % 11, count;
    do {
      count = lane << 27 | ((mine[bin] & 0x7ffffff) + 1);
      mine[bin] = count;
    } while (mine[bin] != count);
  }
  __syncthreads();
  out[threadIdx.x] = mine[lane] & 0x7ffffff;
}

static unsigned *zeros(int n) {
  unsigned *device;
  cudaMalloc(&device, n * sizeof(unsigned));
  cudaMemset(device, 0, n * sizeof(unsigned));
  return device;
}

static void show(const char *label, const unsigned *device, int n) {
  std::vector<unsigned> v(n);
  if (cudaMemcpy(v.data(), device, n * sizeof(unsigned), cudaMemcpyDeviceToHost) || cudaGetLastError()) exit(1);
  unsigned sum = 0;
  for (unsigned x : v) sum = sum * 1000003u + x;
  printf("%s: %x %x %x checksum %08x\n", label, v[0], v[n / 2], v[n - 1], sum);
}

int main() {
  unsigned *out = zeros(96);
  scan<<<1, 96>>>(out);
  show("scan", out, 96);
  chained<<<1, 64>>>(out);
  show("chained", out, 32);
  histogram<<<1, 96>>>(out);
  show("histogram", out, 96);
}
