// The reductions and scans of cooperative groups that end in an atomic.
// REQUIRES: cccl
// RUN: %strip %s > %t.cu && cuclid run %t.cu | FileCheck %s
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cuda/atomic>
namespace cg = cooperative_groups;

__global__ void k(int *out) {
  using Ref = cuda::atomic_ref<int, cuda::thread_scope_device>;
  auto tile = cg::tiled_partition<4>(cg::this_thread_block());
  const int value = threadIdx.x + 1;
  Ref sum(out[0]), most(out[1]), stored(out[2]), up(out[4]), down(out[5]);
  cg::reduce_update_async(tile, sum, value, cg::plus<int>());
  cg::reduce_update_async(tile, most, value, cg::greater<int>());
  if (threadIdx.x >= 4)
    return;
  cg::reduce_store_async(tile, stored, value, cg::bit_or<int>());
  cg::reduce_store_async(tile, out + 3, value, cg::less<int>());
  out[6 + threadIdx.x] = cg::inclusive_scan_update(tile, up, value);
  out[10 + threadIdx.x] = cg::exclusive_scan_update(tile, down, value);
}

// CHECK: 41 8 7 1 15 15 6 8 11 15 5 6 8 11
int main() {
  int *out;
  cudaMallocManaged(&out, 14 * sizeof(int));
  for (int i = 0; i < 14; ++i)
    out[i] = 5;
  k<<<1, 8>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 14; ++i)
    printf("%d ", out[i]);
}
