// A program with 200 kernels. Prints the milliseconds from the start of main to the result of one of them.
#include <chrono>
#include <cstdio>
#include <utility>

template <int Number> __global__ void smooth(float *values, int n) {
  __shared__ float tile[256];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = i < n ? sinf(i + Number) : 0.0f;
  __syncthreads();
  float sum = 0.0f;
  for (int k = 0; k <= Number % 7; k++)
    sum += tile[(threadIdx.x + k) % 256];
  if (i < n)
    values[i] = sum + __shfl_xor_sync(__activemask(), sum, 1);
}

template <int... Numbers> void launch(int which, float *values, std::integer_sequence<int, Numbers...>) {
  void (*const kernels[])(float *, int) = {smooth<Numbers>...};
  kernels[which]<<<4, 256>>>(values, 1024);
}

int main(int argc, char **) {
  auto start = std::chrono::steady_clock::now();
  float *values, first;
  cudaMalloc(&values, 1024 * sizeof(float));
  launch(100 + argc, values, std::make_integer_sequence<int, 200>());
  if (cudaMemcpy(&first, values, sizeof first, cudaMemcpyDeviceToHost) != cudaSuccess)
    return 1;
  std::printf("start %.1f %.4f\n", std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(), first);
}
