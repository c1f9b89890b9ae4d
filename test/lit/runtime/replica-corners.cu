// Two habits that C++ does not define, but that a GPU allows, keep working on replicas of managed memory: polling a flag
// that a plain store sets, and reaching one allocation from another.
// RUN: cuclid-nvcc -O2 %s -o %t && env CUCLID_REPLICAS=always %t | FileCheck %s
#include <atomic>
#include <cstdio>

constexpr int n = 1 << 22;

__global__ void bump(int *values, ptrdiff_t offset) { values[offset + blockIdx.x * blockDim.x + threadIdx.x] += 1; }
__global__ void bumpFar(int *values, const ptrdiff_t *offset) { values[*offset + blockIdx.x * blockDim.x + threadIdx.x] += 1; }
__global__ void set(int *flag) { *flag = 1; }
__global__ void setEach(int *flags) { flags[threadIdx.x] = 1; }
__global__ void step(int *values, int *progress, int number) {
  values[blockIdx.x * blockDim.x + threadIdx.x] += 1;
  *progress = number;
}

int *managed(int count) {
  int *values;
  cudaMallocManaged(&values, count * sizeof(int));
  cudaMemset(values, 0, count * sizeof(int));
  cudaDeviceSynchronize();
  return values;
}

// Prints how many values are under `least` once `*flag` is `awaited`.
void poll(const char *name, int *flag, int awaited, const int *values, int least) {
  while (*(volatile int *)flag != awaited) {
  }
  std::atomic_thread_fence(std::memory_order_acquire);
  int late = 0;
  for (int i = n; i--;)
    late += values[i] < least;
  cudaDeviceSynchronize();
  *flag = 0;
  std::printf("%s: %d\n", name, late);
}

int main() {
  int *first = managed(n + 64), *second = managed(n), *values = first + 64, round = 0;
  const auto work = [&] { bump<<<n / 256, 256>>>(values, 0), round++; };

  // CHECK-COUNT-2: one block: 0
  for (int threads = 1; threads <= 64; threads *= 64) {
    work();
    set<<<1, threads>>>(first);
    poll("one block", first, 1, values, round);
  }
  // CHECK-COUNT-2: a flag for each thread: 0
  for (int again = 0; again < 2; again++) {
    work();
    setEach<<<4, 64>>>(first);
    poll("a flag for each thread", first, 1, values, round);
  }
  // CHECK: a kernel that has run before: 0
  set<<<4, 64>>>(second);
  work();
  set<<<4, 64>>>(first);
  poll("a kernel that has run before", first, 1, values, round);
  // CHECK-COUNT-2: progress: 0
  for (int apart = 0; apart < 2; apart++) {
    int *progress = apart ? second : first;
    for (int number = 1; number <= 4; number++)
      step<<<n / 256, 256>>>(values, progress, number), round++;
    poll("progress", progress, 4, values, round - 1);
  }
  std::fflush(stdout);

  ptrdiff_t *offset, distance = second - first;
  cudaMalloc(&offset, sizeof distance);
  cudaMemcpy(offset, &distance, sizeof distance, cudaMemcpyHostToDevice);
  bump<<<n / 256, 256>>>(second, 0);
  bump<<<n / 256, 256>>>(first, distance);
  bump<<<n / 256 - 1, 256>>>(first, distance + 256);
  bump<<<n / 256, 256>>>(second, 0);
  bumpFar<<<n / 256, 256>>>(first, offset);
  bump<<<n / 256, 256>>>(second, 0);
  cudaDeviceSynchronize();
  // CHECK: through offsets from another allocation: 6
  std::printf("through offsets from another allocation: %d\n", second[n - 1]);
}
