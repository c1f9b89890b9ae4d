// One launch of the kernel that the first argument names, on as many elements as the second says.
#include <cstdlib>
#include <string>
#include <vector>

__device__ int element() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void saxpy(const float *x, float *y) { y[element()] += 1.7f * x[element()]; }

__global__ void matmul(const float *x, float *y, int n) {
  __shared__ float a[16][16], b[16][16];
  int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    a[threadIdx.y][threadIdx.x] = x[row * n + tile + threadIdx.x];
    b[threadIdx.y][threadIdx.x] = x[(tile + threadIdx.y) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; k++) sum += a[threadIdx.y][k] * b[k][threadIdx.x];
    __syncthreads();
  }
  y[row * n + column] = sum;
}

__global__ void reduce(const float *x, float *y) {
  float sum = x[element()];
  for (int offset = 16; offset; offset /= 2) sum += __shfl_down_sync(~0u, sum, offset);
  if (threadIdx.x % 32 == 0) atomicAdd(y, sum);
}

// Its terms cancel, so the verifier must also try other roundings.
__global__ void waves(const float *x, float *y) {
  float sum = 0;
  for (int k = 1; k <= 16; k++) sum += sinf(x[element()] * k) * expf(-x[element()]);
  y[element()] = sum;
}

static float *random_floats(int count) {
  float *memory;
  std::vector<float> piece(1 << 14);
  for (float &value : piece) value = rand() / float(RAND_MAX) - 0.5f;
  cudaMalloc(&memory, count * sizeof(float));
  for (int at = 0; at < count; at += piece.size())
    cudaMemcpy(memory + at, piece.data(), piece.size() * sizeof(float), cudaMemcpyHostToDevice);
  return memory;
}

int main(int, char **argv) {
  std::string name = argv[1];
  int count = atoi(argv[2]), side = sqrt(count);
  float *y = random_floats(count), *x = name == "in_place" ? y : random_floats(count);
  if (name == "saxpy" || name == "in_place") saxpy<<<count / 256, 256>>>(x, y);
  if (name == "matmul") matmul<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(x, y, side);
  if (name == "reduce") reduce<<<count / 256, 256>>>(x, y);
  if (name == "waves") waves<<<count / 256, 256>>>(x, y);
  return cudaDeviceSynchronize();
}
