// The host and two streams take random turns with parts of managed allocations, and never race. A model follows them.
#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

constexpr int allocations = 3, parts = 12, length = 3001, host = -1;

__global__ void step(unsigned *to, const unsigned *from, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
    to[i] = from[i] % 3 ? to[i] * 5 + from[i] : to[i];
}
__global__ void countBytes(unsigned char *bytes) { bytes[threadIdx.x * 7] += 1; }
__global__ void countAtomically(unsigned *to) { atomicAdd(&to[threadIdx.x % 5], 1); }
__global__ void hidden(size_t address) { ((unsigned *)address)[threadIdx.x] ^= 9; }

struct Part {
  unsigned *memory;
  std::vector<unsigned> model = std::vector<unsigned>(length);
  int user = host;
};

int main() {
  std::minstd_rand random;
  std::vector<Part> all;
  for (int a = 0; a < allocations; a++) {
    unsigned *memory;
    cudaMallocManaged(&memory, parts * length * sizeof(unsigned));
    for (int i = 0; i < parts * length; i++)
      memory[i] = 0;
    for (int p = 0; p < parts; p++)
      all.push_back({memory + p * length});
  }
  unsigned *device;
  cudaMalloc(&device, 2 * length * sizeof(unsigned));
  cudaStream_t streams[2];
  cudaEvent_t event;
  cudaEventCreate(&event);
  for (cudaStream_t &each : streams)
    cudaStreamCreateWithFlags(&each, cudaStreamNonBlocking);

  int wrong = 0, s = 0;
  for (int turn = 0; turn < 20000; turn++) {
    s = random() % 60 ? s : 1 - s;
    Part &to = all[random() % all.size()], &from = all[random() % all.size()];
    const int kind = random() % 32, count = 1 + random() % length;
    const size_t bytes = count * sizeof(unsigned);
    if (kind < 8 && to.user == host) {
      wrong += !std::equal(to.model.begin(), to.model.end(), to.memory);
      for (int i = 0; i < count && kind < 4; i += 1 + kind * 300)
        to.memory[i] = to.model[i] = random();
    } else if (kind == 8 || kind == 9) {
      if (kind == 8)
        cudaStreamSynchronize(streams[turn % 2]);
      else
        cudaEventRecord(event, streams[turn % 2]), cudaEventSynchronize(event);
      for (Part &each : all)
        each.user = each.user == turn % 2 ? host : each.user;
    }
    if (kind < 10 || to.user == 1 - s || from.user == 1 - s || &to == &from)
      continue;

    to.user = from.user = s;
    if (kind == 10) {
      cudaMemsetAsync(to.memory, 1, bytes, streams[s]);
      std::fill_n(to.model.begin(), count, 0x01010101);
    } else if (kind == 11) {
      cudaMemcpyAsync(device + s * length, from.memory, bytes, cudaMemcpyDefault, streams[s]);
      cudaMemcpyAsync(to.memory, device + s * length, bytes, cudaMemcpyDefault, streams[s]);
      std::copy_n(from.model.begin(), count, to.model.begin());
    } else if (kind == 12) {
      hidden<<<1, 32, 0, streams[s]>>>(size_t(to.memory));
      for (int i = 0; i < 32; i++)
        to.model[i] ^= 9;
    } else if (kind < 15) {
      countBytes<<<1, 64, 0, streams[s]>>>((unsigned char *)to.memory);
      for (int i = 0; i < 64; i++)
        ((unsigned char *)to.model.data())[i * 7] += 1;
    } else if (kind < 17) {
      countAtomically<<<1, 40, 0, streams[s]>>>(to.memory + length - 5);
      for (int i = length - 5; i < length; i++)
        to.model[i] += 8;
    } else {
      step<<<4, 128, 0, streams[s]>>>(to.memory, from.memory, count);
      for (int i = 0; i < count; i++)
        to.model[i] = from.model[i] % 3 ? to.model[i] * 5 + from.model[i] : to.model[i];
    }
  }
  cudaDeviceSynchronize();
  for (Part &each : all)
    wrong += !std::equal(each.model.begin(), each.model.end(), each.memory);
  std::printf("%d wrong, %s\n", wrong, cudaGetErrorName(cudaGetLastError()));
}
