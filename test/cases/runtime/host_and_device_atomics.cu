// Host threads and a kernel count on the same managed memory at once, and no update is lost.
#include <cstdio>
#include <thread>

__global__ void count(int *total) { atomicAdd_system(total, 1); }

int main() {
  int *total;
  cudaMallocManaged(&total, sizeof *total);
  *total = 0;
  auto countOnHost = [total] {
    for (int i = 0; i < 2000000; i++)
      __atomic_fetch_add(total, 1, __ATOMIC_RELAXED);
  };
  count<<<1, 1>>>(total);
  std::thread other(countOnHost);
  for (int round = 0; round < 4; round++)
    count<<<64, 256>>>(total);
  countOnHost();
  other.join();
  cudaError_t status = cudaDeviceSynchronize();
  printf("%s, %d\n", cudaGetErrorName(status), *total);
}
