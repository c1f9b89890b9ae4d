// Managed memory stays one memory, whichever way the host, kernels, copies and streams take turns with it or share it.
// Each line counts the elements that are wrong.
#include <atomic>
#include <cassert>
#include <cstdio>
#include <thread>
#include <unistd.h>

constexpr int n = 300007;

template <class T> T *managed(int count = n) {
  T *memory;
  cudaMallocManaged(&memory, count * sizeof(T));
  for (int i = 0; i < count; i++)
    memory[i] = 0;
  return memory;
}

template <class T, class Function> void report(const char *name, const T *values, Function expected, int count = n) {
  int wrong = 0;
  for (int i = 0; i < count; i++)
    wrong += values[i] != T(expected(i));
  std::printf("%s: %d, %s\n", name, wrong, cudaGetErrorName(cudaGetLastError()));
}

#define EACH(i, count) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (count); i += gridDim.x * blockDim.x)
#define GRID 64, 128

__global__ void add(int *to, const int *from, int count) { EACH(i, count) to[i] += from[i]; }
__global__ void bump(int *values, int by) { EACH(i, n) values[i] += by; }
__global__ void bumpRange(int *begin, int *end) {
  for (int *at = begin + threadIdx.x; at < end; at += blockDim.x)
    ++*at;
}
template <class T> __global__ void bumpEven(T *values) { EACH(i, n) if (i % 2 == 0) values[i] += 1; }
__device__ int *either(int *a, const int *b, int i) { return i % 2 ? a : const_cast<int *>(b); }
__global__ void bumpEither(int *a, const int *b) { EACH(i, n) either(a, b, i)[i] += 1; }
__global__ void bumpChecked(int *values) {
  EACH(i, n) {
    assert(values[i] >= 0);
    values[i] += 1;
  }
}
__global__ void bumpThrough(int **where) { EACH(i, n) (*where)[i] += 1; }
__global__ void keepAddress(int **where, int *values) { *where = values + 5; }
__global__ void count(int *counters) { EACH(i, n) atomicAdd(&counters[i % 8], 1); }
__global__ void set(int *flag) { *flag = 1; }
__global__ void awaitFlag(int *flag) {
  while (!atomicAdd(flag, 0)) {
  }
}
__global__ void awaitFlagAsBlock(int *flag) {
  __shared__ int seen;
  do {
    __syncthreads();
    if (threadIdx.x == 0)
      seen = atomicAdd(flag, 0);
    __syncthreads();
  } while (!seen);
}

__managed__ int table[n];
__global__ void addTable(int *alias) { EACH(i, n) table[i] += 1, alias[i] += table[i]; }

void hostWritesBetweenLaunches() {
  int *sums = managed<int>(), *inputs = managed<int>();
  const int part = n / 100;
  for (int round = 0; round < 100; round++) {
    for (int i = 0; i < part; i++)
      inputs[round * part + i] = round + 1;
    add<<<GRID>>>(sums + round * part, inputs + round * part, part);
  }
  cudaDeviceSynchronize();
  report("host writes between launches", sums, [&](int i) { return i < 100 * part ? i / part + 1 : 0; });

  // The second time, the kernel stores what it stored before, over what the host has put there since.
  for (int round = 0; round < 2; round++) {
    sums[7] = 0;
    set<<<1, 1>>>(sums + 7);
    cudaDeviceSynchronize();
  }
  std::printf("the same store again: %d\n", sums[7]);
}

template <class T> void hostWritesBeside(const char *name) {
  T *values = managed<T>();
  for (int round = 0; round < 10; round++) {
    bumpEven<<<GRID>>>(values);
    for (int i = 1; i < n; i += 2)
      values[i] += 2;
  }
  cudaDeviceSynchronize();
  report(name, values, [](int i) { return i % 2 ? 20 : 10; });
}

void systemCalls() {
  int *values = managed<int>(), *sums = managed<int>(), ends[2];
  if (pipe(ends))
    return;
  bump<<<GRID>>>(values, 3);
  add<<<GRID>>>(sums, values, n);
  cudaDeviceSynchronize();
  const bool moved = write(ends[1], values, 400) == 400 && read(ends[0], values + 5000, 200) == 200 &&
                     read(ends[0], sums + 9000, 200) == 200;
  values[n - 1] = 4;
  add<<<GRID>>>(sums, values, n);
  cudaDeviceSynchronize();
  report("system calls", sums, [&](int i) { return moved ? 6 + (i == n - 1) : -1; });
}

void otherWriters() {
  int *values = managed<int>(), **where = managed<int *>(1), *device;
  cudaMalloc(&device, n * sizeof(int));
  *where = values;
  bump<<<GRID>>>(values, 1);
  bumpThrough<<<GRID>>>(where);
  bump<<<GRID>>>(values, 1);
  cudaMemcpyAsync(device, values, n * sizeof(int), cudaMemcpyDefault);
  bump<<<GRID>>>(device, 10);
  cudaMemcpyAsync(values, device, n * sizeof(int), cudaMemcpyDefault);
  bump<<<GRID>>>(values, 1);
  cudaMemsetAsync(values + 2000, 0, 3000 * sizeof(int));
  bump<<<GRID>>>(values, 1);
  cudaLaunchHostFunc(0, [](void *data) { static_cast<int *>(data)[n - 1] += 100; }, values);
  bump<<<GRID>>>(values, 1);
  for (int i = 0; i < 20; i++)
    cudaMemcpyAsync(values + 100000 + i, device, sizeof(int), cudaMemcpyDefault);
  bump<<<GRID>>>(values, 1);
  cudaMemcpy(values + 200000, device, sizeof(int), cudaMemcpyDefault);
  bump<<<GRID>>>(values, 1);
  keepAddress<<<1, 1>>>(where, values);
  cudaDeviceSynchronize();
  report("other writers", values, [](int i) {
    return i >= 2000 && i < 5000 ? 4 : i >= 100000 && i < 100020 ? 15 : i == 200000 ? 14 : i == n - 1 ? 118 : 18;
  });
  std::printf("a stored address: %d\n", int(*where - values));
}

void pointers() {
  int *a = managed<int>(), *b = managed<int>();
  bumpRange<<<1, 128>>>(a + 10, a + n);
  add<<<GRID>>>(a, a, n);
  bumpEither<<<GRID>>>(a, b);
  bumpChecked<<<GRID>>>(b);
  add<<<GRID>>>(a, b, n);
  cudaDeviceSynchronize();
  report("pointers", a, [](int i) { return i < 10 ? 2 : 4; });

  addTable<<<GRID>>>(table);
  cudaDeviceSynchronize();
  table[3] = 10;
  addTable<<<GRID>>>(table);
  cudaDeviceSynchronize();
  report("a variable", table, [](int i) { return i == 3 ? 22 : 6; });
}

void streams() {
  int *values = managed<int>(), *counters = managed<int>(8);
  cudaStream_t first, second;
  cudaEvent_t done;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreate(&done);
  for (int round = 0; round < 10; round++) {
    count<<<GRID, 0, first>>>(counters);
    count<<<GRID, 0, second>>>(counters);
    bumpRange<<<1, 128, 0, first>>>(values, values + n / 2);
    bumpRange<<<1, 128, 0, second>>>(values + n / 2, values + n);
    cudaDeviceSynchronize();
    bump<<<GRID, 0, first>>>(values, 1);
    cudaEventRecord(done, first);
    cudaStreamWaitEvent(second, done);
    bump<<<GRID, 0, second>>>(values, 1);
    cudaDeviceSynchronize();
  }
  report("atomics in two streams", counters, [](int i) { return 20 * (n / 8 + (i < n % 8)); }, 8);
  report("two streams", values, [](int) { return 30; });

  bump<<<GRID, 0, first>>>(values, 1);
  cudaEventRecord(done, first);
  cudaEventSynchronize(done);
  report("after an event", values, [](int) { return 31; });
  cudaDeviceSynchronize();
  bump<<<GRID, 0, second>>>(values, 1);
  while (cudaStreamQuery(second) == cudaErrorNotReady) {
  }
  report("after a query", values, [](int) { return 32; });

  cudaGraph_t graph;
  cudaGraphExec_t twice;
  cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
  bump<<<GRID, 0, first>>>(values, 1);
  bump<<<GRID, 0, first>>>(values, 1);
  cudaStreamEndCapture(first, &graph);
  cudaGraphInstantiate(&twice, graph, 0);
  for (int round = 0; round < 3; round++) {
    values[round] = 0;
    cudaGraphLaunch(twice, first);
    cudaStreamSynchronize(first);
  }
  report("a graph", values, [](int i) { return i < 3 ? 6 - 2 * i : 38; });
}

void flags() {
  int *values = managed<int>(), *flag = managed<int>(1), *pinned;
  cudaMallocHost(&pinned, sizeof(int));
  int round = 0;
  for (volatile int *watched : {flag, pinned}) {
    *watched = 0;
    bump<<<GRID>>>(values, 1);
    set<<<1, 1>>>(const_cast<int *>(watched));
    while (!*watched)
      std::this_thread::yield();
    std::atomic_thread_fence(std::memory_order_acquire);
    ++round;
    report("the host watches a flag", values, [&](int) { return round; });
    cudaDeviceSynchronize();
  }
  for (auto wait : {awaitFlag, awaitFlagAsBlock}) {
    *pinned = 0;
    bump<<<GRID>>>(values, 0);
    cudaDeviceSynchronize();
    wait<<<1, 32>>>(pinned);
    bump<<<GRID>>>(values, 1);
    usleep(20000);
    for (int i = 0; i < n; i++)
      values[i] = 50;
    // The kernel's atomic may overwrite the host's store.
    while (cudaStreamQuery(0) == cudaErrorNotReady)
      __atomic_store_n(pinned, 1, __ATOMIC_SEQ_CST);
    report("a kernel watches a flag", values, [](int) { return 51; });
  }
}

void prefetchAndFree() {
  for (int round = 0; round < 2; round++) {
    int *values = managed<int>();
    cudaMemPrefetchAsync(values, n * sizeof(int), cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0);
    cudaDeviceSynchronize();
    values[1] = 5;
    bump<<<GRID>>>(values, 1);
    cudaDeviceSynchronize();
    report("prefetched", values, [](int i) { return i == 1 ? 6 : 1; });
    bump<<<GRID>>>(values, 1);
    cudaFree(values);
  }
}

int main() {
  hostWritesBetweenLaunches();
  hostWritesBeside<char>("the host's chars between the kernel's");
  hostWritesBeside<short>("shorts");
  hostWritesBeside<float>("floats");
  hostWritesBeside<double>("doubles");
  systemCalls();
  otherWriters();
  pointers();
  streams();
  flags();
  prefetchAndFree();
}
