// A program may end while a kernel is being specialised, whichever threads used the runtime. The driver's compiler must
// not be torn down under that build.
// RUN: cuclid-nvcc %s -o %t
// RUN: for ending in join exit detach; do \
// RUN:   rm -rf %t.cache && XDG_CACHE_HOME=%t.cache CUCLID_LOG=1 %t $ending 2>&1 | FileCheck %s || exit; \
// RUN: done
// CHECK: cuclid: specialised churn
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <string>
#include <thread>
#include <unistd.h>

using namespace std::chrono_literals;

__global__ void churn(int *cell, int step) { *cell += step; }

int main(int, char **argv) {
  const std::string ending = argv[1];
  static std::atomic<bool> isHot;
  std::thread user([=] {
    int *cell;
    cudaMalloc(&cell, sizeof(int));
    for (int launch = 0; launch < 2; launch++)
      churn<<<1, 1>>>(cell, 1);
    // To the runtime, this is time spent waiting for the kernel.
    cudaLaunchHostFunc(0, [](void *) { std::this_thread::sleep_for(1200ms); }, nullptr);
    cudaDeviceSynchronize();
    std::this_thread::sleep_for(20ms);
    if (ending == "exit")
      std::exit(0);
    isHot = true;
    if (ending == "detach")
      pause();
  });
  ending == "detach" ? user.detach() : user.join();
  while (!isHot)
    std::this_thread::yield();
}
