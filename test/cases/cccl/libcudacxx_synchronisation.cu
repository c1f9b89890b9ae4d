// cuda::barrier, pipeline and semaphore, on the mbarrier and cp.async instructions, and atomics of odd widths.
// FLAGS: -arch=sm_80
#include <cooperative_groups.h>
#include <cstdio>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>

#pragma nv_diag_suppress static_var_with_dynamic_init
const int N = 64;

__global__ void mirror(const int *in, int *out) {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ alignas(16) int tile[N];
  auto block = cooperative_groups::this_thread_block();
  int i = threadIdx.x;
  if (i == 0) init(&barrier, N);
  block.sync();
  cuda::memcpy_async(block, tile, in, sizeof tile, barrier);
  barrier.arrive_and_wait();
  int opposite = tile[N - 1 - i];
  barrier.wait(barrier.arrive());
  tile[i] = opposite + 1;
  barrier.arrive_and_wait();
  out[i] = tile[i ^ 1];
}

__global__ void stage(const int *in, int *out) {
  __shared__ int tile[N];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto block = cooperative_groups::this_thread_block();
  auto pipeline = cuda::make_pipeline(block, &state);
  pipeline.producer_acquire();
  cuda::memcpy_async(block, tile, in, sizeof tile, pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();
  out[threadIdx.x] += tile[threadIdx.x ^ 5];
  pipeline.consumer_release();
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock(1);
__device__ cuda::atomic<short, cuda::thread_scope_device> narrow;
__device__ cuda::std::atomic<double> real;

__global__ void take_turns(volatile int *out) {
  lock.acquire();
  *out = *out + 1;
  lock.release();
  narrow += 3;
  real.fetch_add(0.5);
}

__global__ void read_back(int *out) { out[1] = 1000 * narrow.load() + real.load(); }

int main() {
  int h[N], *in, *out;
  for (int i = 0; i < N; i++) h[i] = i * i;
  cudaMalloc(&in, sizeof h);
  cudaMalloc(&out, sizeof h);
  cudaMemcpy(in, h, sizeof h, cudaMemcpyHostToDevice);
  auto show = [&](const char *name) {
    int status = cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
    unsigned sum = 0;
    for (int v : h) sum = sum * 1000003 + v;
    printf("%s: status %d, %d %d, checksum %08x\n", name, status, h[0], h[1], sum);
  };
  mirror<<<1, N>>>(in, out);
  show("barrier");
  stage<<<1, N>>>(in, out);
  show("pipeline");
  take_turns<<<3, N>>>(out);
  read_back<<<1, 1>>>(out);
  show("semaphore");
}
