// Tiles of several warps sync on their own, as often as each likes; and a group copies memory together.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace cg = cooperative_groups;

constexpr int N = 256, RESULTS = 7;

__global__ void tiles(unsigned *out) {
  __shared__ cg::block_tile_memory<N> scratch;
  __shared__ unsigned slots[N];
  auto block = cg::this_thread_block(scratch);
  auto half = cg::tiled_partition<128>(block);
  auto quarter = cg::tiled_partition<64>(half);
  unsigned t = threadIdx.x, value = (t + 1) * 2654435761u >> 22;
  for (unsigned round = 0; round <= t / 64; round++) {
    slots[t] = value;
    quarter.sync();
    value = value * 3 + slots[t ^ 41];
    quarter.sync();
  }
  out[0 * N + t] = value;
  out[1 * N + t] = cg::reduce(half, value, cg::plus<unsigned>());
  out[2 * N + t] = cg::inclusive_scan(quarter, value) + 3 * cg::exclusive_scan(half, value);
  out[3 * N + t] = half.shfl(value, 77) + half.any(t == 200) * 10 + quarter.all(t != 5) * 100;
  out[4 * N + t] = quarter.meta_group_rank() * 1000 + half.meta_group_size() * 100 + quarter.thread_rank();
  out[5 * N + t] = __float_as_uint(cg::reduce(half, 1.0f / (value % 1000 + 1), cg::plus<float>()));
  block.sync();
  cg::memcpy_async(block, slots, out + 3, 201 * sizeof(unsigned));
  cg::wait(block);
  out[6 * N + t] = slots[N - 1 - t];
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
  const char *labels[RESULTS] = {"rounds", "sum", "scans", "votes", "ranks", "float sum", "copy"};
  unsigned *out = zeros(RESULTS * N);
  tiles<<<1, N>>>(out);
  for (int k = 0; k < RESULTS; k++) show(labels[k], out + k * N, N);
}
