// Prints the microseconds that single runtime calls take: the best of five loops of each, ended by a wait.
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void store(int *cell, int value) { *cell = value; }

__global__ void add(int *cell, int value) { *cell += value; }
__global__ void storeChecked(int *cell, int value) { assert(value >= 0), *cell = value; }
struct Table {
  int values[1000];
};
__global__ void look(int *cell, Table table) { *cell = table.values[threadIdx.x]; }

template <class Call> void measure(const char *name, int calls, Call call) {
  double best = 1e30;
  for (int loop = 0; loop < 5; loop++) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; i++)
      call(i);
    if (cudaDeviceSynchronize() != cudaSuccess || cudaGetLastError() != cudaSuccess)
      std::exit(1);
    std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
    best = std::min(best, taken.count() / calls);
  }
  std::printf("%-32s %8.2f\n", name, best);
}

int main() {
  const size_t small = 64, large = 64 << 20;
  char *device, *pinned, pageable[small] = {};
  cudaEvent_t event;
  cudaMalloc(&device, large);
  cudaMallocHost(&pinned, large);
  cudaEventCreate(&event);

  auto launch = [&](int i) { store<<<1, 1>>>((int *)device, i); };
  measure("launch", 2000, launch);
  measure("launch and wait", 500, [&](int i) { launch(i), cudaDeviceSynchronize(); });
  measure("two kernels in turn", 1000, [&](int i) { launch(i), add<<<1, 1>>>((int *)device, i); });
  auto checked = [&](int i) { storeChecked<<<1, 1>>>((int *)device, i); };
  measure("launch with assert", 2000, checked);
  measure("launch with assert and wait", 500, [&](int i) { checked(i), cudaDeviceSynchronize(); });
  measure("launch with 4 KB", 1000, [&](int) { look<<<1, 1>>>((int *)device, {}); });
  measure("launch with 4 KB that change", 1000, [&](int i) { look<<<1, 1>>>((int *)device, {{i}}); });

  const struct {
    const char *name;
    void *to, *from;
  } ways[] = {{"pageable to device", device, pageable},
              {"device to pageable", pageable, device},
              {"pinned to device", device, pinned},
              {"device to pinned", pinned, device},
              {"device to device", device + small, device}};
  for (auto way : ways) {
    char name[64];
    std::snprintf(name, sizeof name, "copy, %s", way.name);
    measure(name, 1000, [&](int) { cudaMemcpy(way.to, way.from, small, cudaMemcpyDefault); });
    std::snprintf(name, sizeof name, "async copy, %s", way.name);
    measure(name, 1000, [&](int) { cudaMemcpyAsync(way.to, way.from, small, cudaMemcpyDefault); });
  }
  measure("copy 64 MB, pinned to device", 3, [&](int) { cudaMemcpy(device, pinned, large, cudaMemcpyDefault); });
  std::vector<char> ordinary(large);
  measure("copy 64 MB, pageable to device", 3, [&](int) { cudaMemcpy(device, ordinary.data(), large, cudaMemcpyDefault); });
  measure("copy 64 MB, device to pageable", 3, [&](int) { cudaMemcpy(ordinary.data(), device, large, cudaMemcpyDefault); });
  measure("async copy 16 KB, pageable", 1000, [&](int) { cudaMemcpyAsync(device, ordinary.data(), 16 << 10, cudaMemcpyDefault); });
  measure("memset", 1000, [&](int i) { cudaMemset(device, i, small); });
  measure("memset and launch", 1000, [&](int i) { cudaMemsetAsync(device, i, small), launch(i); });
  measure("async copy and launch", 1000,
          [&](int i) { cudaMemcpyAsync(device, pageable, small, cudaMemcpyDefault), launch(i); });
  measure("memset 64 MB", 20, [&](int i) { cudaMemset(device, i, large); });
  measure("allocate and free", 200, [&](int) {
    void *block;
    cudaMalloc(&block, 1 << 20);
    cudaFree(block);
  });
  measure("a stream for one launch", 100, [&](int i) {
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    store<<<1, 1, 0, stream>>>((int *)device, i);
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
  });

  std::vector<void *> live(10000);
  for (void *&block : live)
    cudaMalloc(&block, small);
  measure("launch, 10,000 allocations", 2000, launch);
  measure("record an event", 1000, [&](int) { cudaEventRecord(event); });
}
