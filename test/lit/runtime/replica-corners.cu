// Two habits that C++ does not define, but that a GPU allows, keep working on replicas of managed memory.
// RUN: cuclid-nvcc -O2 %s -o %t && env CUCLID_REPLICAS=always %t | FileCheck %s
#include <atomic>
#include <cstdio>
#include <initializer_list>

constexpr int n = 1 << 22;

__global__ void bump(int *values, ptrdiff_t offset) { values[offset + blockIdx.x * blockDim.x + threadIdx.x] += 1; }
__global__ void set(int *flag) { *flag = 1; }

int main() {
  int *first, *second;
  cudaMallocManaged(&first, (n + 1) * sizeof(int));
  cudaMallocManaged(&second, n * sizeof(int));
  cudaMemset(first, 0, (n + 1) * sizeof(int));
  cudaMemset(second, 0, n * sizeof(int));
  set<<<1, 1>>>(second);
  bump<<<n / 256, 256>>>(second, 0);
  cudaDeviceSynchronize();

  int late = 0, round = 0;
  for (int threads : {1, 64}) {
    first[0] = 0;
    round++;
    bump<<<n / 256, 256>>>(first, 1);
    set<<<1, threads>>>(first);
    while (!*(volatile int *)first) {
    }
    std::atomic_thread_fence(std::memory_order_acquire);
    for (int i = n; i > 0; i--)
      late += first[i] != round;
    cudaDeviceSynchronize();
  }
  // CHECK: behind a flag in the same allocation: 0
  std::printf("behind a flag in the same allocation: %d\n", late);
  std::fflush(stdout);

  bump<<<n / 256, 256>>>(second, 0);
  bump<<<n / 256, 256>>>(first, second - first);
  bump<<<n / 256, 256>>>(second, 0);
  cudaDeviceSynchronize();
  // CHECK: through an offset from another allocation: 4
  std::printf("through an offset from another allocation: %d\n", second[n - 1]);
}
