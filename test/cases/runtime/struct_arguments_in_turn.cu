// Structs with arrays, small and large, that stay or change from launch to launch, in two streams and in a graph.
#include <cstdio>

template <int Count> struct Table {
  int *sums;
  int values[Count];
};

template <class T> __device__ void addFrom(T &table, int index) { table.sums[threadIdx.x] = table.sums[threadIdx.x] * 3 % 10007 + table.values[index]; }
template <class T> __device__ int *valueOf(T &table, int index) { return table.values + index; }

template <int Count> __global__ void reads(Table<Count> table) { addFrom(table, threadIdx.x % Count); }
// Each thread has its own copy, and the next launch has a fresh one.
template <int Count> __global__ void writes(Table<Count> table) {
  *valueOf(table, threadIdx.x % Count) += threadIdx.x;
  addFrom(table, threadIdx.x * threadIdx.x % Count);
}

template <int Count> void run() {
  constexpr int threads = 64;
  cudaStream_t streams[2];
  Table<Count> tables[2];
  for (int s = 0; s < 2; s++) {
    cudaStreamCreate(&streams[s]);
    cudaMalloc(&tables[s].sums, threads * sizeof(int));
    cudaMemset(tables[s].sums, 0, threads * sizeof(int));
    for (int i = 0; i < Count; i++)
      tables[s].values[i] = i + s;
  }
  const auto step = [&](int s, int round) {
    if (round % 3 == s)
      tables[s].values[round % 7] += round;
    reads<<<1, threads, 0, streams[s]>>>(tables[s]);
    writes<<<1, threads, 0, streams[s]>>>(tables[s]);
  };
  for (int round = 0; round < 200; round++)
    step(round % 2, round / 2);

  cudaGraph_t graph;
  cudaGraphExec_t ready;
  cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
  for (int round = 0; round < 4; round++)
    step(0, round);
  cudaStreamEndCapture(streams[0], &graph);
  cudaGraphInstantiate(&ready, graph, 0);
  for (int round = 0; round < 3; round++)
    cudaGraphLaunch(ready, streams[0]), step(0, round);

  for (int s = 0; s < 2; s++) {
    int sums[threads];
    cudaMemcpy(sums, tables[s].sums, sizeof sums, cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (int sum : sums)
      hash = hash * 31 + sum;
    std::printf("%d values, stream %d: %u\n", Count, s, hash);
    cudaFree(tables[s].sums);
    cudaStreamDestroy(streams[s]);
  }
  std::printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}

int main() {
  run<9>();
  run<900>();
}
