// Groups cut from a warp by a label, a predicate or a size chosen at run time, and values of any type.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace cg = cooperative_groups;

constexpr int N = 96, RESULTS = 14;

struct Triple {
  short a;
  float b;
  unsigned c;
};

__device__ unsigned rotate(cg::thread_group group, unsigned *slots, unsigned value) {
  unsigned rank = group.thread_rank(), *mine = slots + threadIdx.x - rank;
  mine[rank] = value;
  group.sync();
  value = mine[(rank + 1) % group.size()];
  group.sync();
  return value;
}

__global__ void partitions(unsigned *out, unsigned size) {
  __shared__ unsigned slots[N];
  auto block = cg::this_thread_block();
  auto warp = cg::tiled_partition<32>(block);
  unsigned t = threadIdx.x, value = (t + 1) * 2654435761u >> 22;
  out += t;
  auto labeled = cg::labeled_partition(warp, int(value % 5));
  out[0 * N] = labeled.thread_rank() * 100 + labeled.size();
  out[1 * N] = labeled.meta_group_rank() * 100 + labeled.meta_group_size();
  out[2 * N] = labeled.ballot(value & 8) + labeled.match_any(value % 3) * 3;
  out[3 * N] = labeled.shfl_down(value, 2) + labeled.shfl_up(value, 1) * 1000;
  auto halves = cg::binary_partition(warp, value % 3 == 0 && t < 64);
  out[4 * N] = cg::reduce(halves, value, cg::plus<unsigned>()) + cg::exclusive_scan(halves, value) * 7;
  out[5 * N] = halves.meta_group_rank() * 100 + halves.meta_group_size();
  auto fours = cg::tiled_partition(halves, 4);
  out[6 * N] = fours.shfl(value, 0) * 10 + fours.size();
  out[7 * N] = fours.meta_group_rank() * 100 + fours.meta_group_size();
  out[8 * N] = rotate(cg::tiled_partition(block, size), slots, value);
  block.sync();
  out[9 * N] = rotate(block, slots, value);
  auto eight = cg::tiled_partition<8>(warp);
  Triple moved = eight.shfl_xor(Triple{short(t), float(value), value * t}, 5);
  out[10 * N] = moved.a + unsigned(moved.b) * 3 + moved.c * 5;
  auto lopsided = [](unsigned a, unsigned b) { return a * 3 + b; };
  out[11 * N] = cg::inclusive_scan(eight, value, lopsided) + cg::reduce(eight, value, lopsided) * 65536;
  out[12 * N] = __float_as_uint(cg::reduce(warp, 1.0f / (value + 1), cg::plus<float>()));
  out[13 * N] = cg::invoke_one_broadcast(eight, [&] { return 5 + t / 8; }) + eight.meta_group_rank() * 100;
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
  const char *labels[RESULTS] = {"labeled", "labeled meta", "votes", "shuffles", "halves", "halves meta", "fours",
                                 "fours meta", "run-time tile", "block", "struct", "lopsided", "float sum", "one"};
  unsigned *out = zeros(RESULTS * N);
  partitions<<<1, N>>>(out, 16);
  for (int k = 0; k < RESULTS; k++) show(labels[k], out + k * N, N);
}
