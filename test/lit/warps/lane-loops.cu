// Under the cpu target one work-item runs a block, and keeps no more for each thread than it must.
// RUN: %translate
// RUN: FileCheck %s --implicit-check-not='barrier(' --implicit-check-not=atomic_ < %cpu_cl

// CHECK-LABEL: kept_loops(
// CHECK-DAG:  int t;
// CHECK-DAG:  int across_barrier[256];
// CHECK-DAG:  int across_vote[32];
// CHECK:      int scale = n * 2;
// CHECK:      t = thread_x;
// CHECK:      int brief = a[t];
// CHECK:      across_barrier[rank] = brief * scale;
// CHECK:      for (int first = 0; first < block.limit; first += 32) {
// CHECK:        for (int k = 0; k < 3; k++) {
// CHECK:          votes |=
__global__ void __launch_bounds__(256) kept(int *a, int n) {
  int t = threadIdx.x, scale = n * 2, brief = a[t];
  int across_barrier = brief * scale;
  __syncthreads();
  int across_vote = a[t ^ 1];
  for (int k = 0; k < 3; k++) across_vote += __ballot_sync(~0u, across_vote > k);
  a[t] = across_vote + across_barrier;
}

// CHECK:      void plain_thread(
// CHECK:        if (thread_x > 3) return;
// CHECK:      __attribute__((noinline)) void plain_block(
// CHECK:      __kernel void plain(
// CHECK:        plain_block(a, blockDim.x, blockDim.y, blockDim.z);
__global__ void plain(int *a) {
  if (threadIdx.x > 3) return;
  a[threadIdx.x] = 1;
}
