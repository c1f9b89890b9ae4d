// Large copies of pageable memory, at odd offsets and sizes, in order with the kernels around them.
#include <cstdio>
#include <thread>
#include <vector>

constexpr size_t Size = (40 << 20) + 13;

__global__ void add(unsigned char *bytes, int amount) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < Size; i += gridDim.x * blockDim.x)
    bytes[i] += amount;
}

size_t countWrong(int seed) {
  std::vector<unsigned char> sent(Size), received(Size + 2, 7);
  for (size_t i = 0; i < Size; i++)
    sent[i] = i * seed >> 7;
  unsigned char *device;
  cudaStream_t stream;
  cudaMalloc(&device, Size + 3);
  cudaStreamCreate(&stream);
  size_t wrong = 0;
  for (int round = 1; round <= 2; round++) {
    cudaMemcpyAsync(device + 3, sent.data(), Size, cudaMemcpyHostToDevice, stream);
    add<<<64, 256, 0, stream>>>(device + 3, round);
    cudaMemcpy(&received[1], device + 3, Size, cudaMemcpyDeviceToHost);
    for (size_t i = 0; i < Size; i++)
      wrong += received[i + 1] != (unsigned char)(sent[i] + round);
  }
  return wrong + (received.front() != 7) + (received.back() != 7) + cudaGetLastError();
}

int main() {
  size_t other = 1;
  std::thread beside([&] { other = countWrong(77); });
  size_t own = countWrong(131);
  beside.join();
  printf("wrong: %zu and %zu\n", own, other);
}
