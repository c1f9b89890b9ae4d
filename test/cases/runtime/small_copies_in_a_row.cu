// Long runs of small copies and fills that depend on each other, between launches and across streams.
#include <cstdio>
#include <cstring>
#include <random>

constexpr int Size = 1024;

__global__ void rotate(unsigned char *bytes) { bytes[threadIdx.x] = bytes[threadIdx.x] * 5 + 1; }

int main() {
  unsigned char *device, *pinned, *source, pageable[Size], modelDevice[Size] = {}, modelPinned[Size] = {};
  cudaStream_t own;
  cudaMalloc(&device, Size);
  cudaMallocHost(&pinned, Size);
  cudaMallocHost(&source, Size);
  cudaStreamCreate(&own);
  cudaMemset(device, 0, Size);
  memset(pinned, 0, Size);

  std::minstd_rand random;
  for (int i = 0; i < Size; i++)
    source[i] = random();
  cudaStream_t stream = own;
  int wrong = 0;
  for (int step = 1; step <= 6000; step++) {
    int bytes = 1 + random() % 300, half = random() % 2 * 512;
    int to = half + random() % (512 - bytes), from = 512 - half + random() % (512 - bytes);
    switch (random() % 5) {
    case 0:
      for (int i = 0; i < bytes; i++)
        modelDevice[to + i] = pageable[i] = random();
      cudaMemcpyAsync(device + to, pageable, bytes, cudaMemcpyHostToDevice, stream);
      break;
    case 1:
      memcpy(modelPinned + to, modelDevice + from, bytes);
      cudaMemcpyAsync(pinned + to, device + from, bytes, cudaMemcpyDeviceToHost, stream);
      break;
    case 2:
      memcpy(modelDevice + to, source + from, bytes);
      cudaMemcpyAsync(device + to, source + from, bytes, cudaMemcpyHostToDevice, stream);
      break;
    case 3:
      memcpy(modelDevice + to, modelDevice + from, bytes);
      cudaMemcpyAsync(device + to, device + from, bytes, cudaMemcpyDeviceToDevice, stream);
      break;
    default:
      memset(modelDevice + to, step, bytes);
      cudaMemsetAsync(device + to, step, bytes, stream);
    }
    if (step % 170 == 0) {
      for (unsigned char &byte : modelDevice)
        byte = byte * 5 + 1;
      rotate<<<1, Size, 0, stream>>>(device);
    }
    if (step % 230 == 0)
      stream = stream ? nullptr : own;
    if (step % 500 == 0) {
      cudaMemcpy(pageable, device, Size, cudaMemcpyDeviceToHost);
      wrong += memcmp(pageable, modelDevice, Size) || memcmp(pinned, modelPinned, Size);
    }
  }
  printf("wrong: %d\n", wrong);

  // The last of a run arrives with no further call.
  pinned[0] = 0;
  for (int value = 1; value <= 20; value++) {
    cudaMemsetAsync(device, value, 1, own);
    cudaMemcpyAsync(pinned, device, 1, cudaMemcpyDeviceToHost, own);
  }
  while (*(volatile unsigned char *)pinned != 20)
    ;
  printf("arrived: %s\n", cudaGetErrorName(cudaDeviceSynchronize()));
}
