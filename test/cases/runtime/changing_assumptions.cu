// Launches that differ from the ones before, in just what a specialised kernel takes for granted.
#include <cstdio>

constexpr int N = 64;

__global__ void stripes(int *out, int period, bool negates, long long offset) {
  int i = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[i] = (negates ? -1 : 1) * (i % period + 100 * threadIdx.y) + int(offset >> 32);
}

// With `restrict`, the sum stays in a register and `in` is read once.
__global__ void addRepeatedly(int *sum, const int *in, int rounds) {
  for (int round = 0; round < rounds; round++)
    sum[threadIdx.x] += in[threadIdx.x];
}

struct Holder {
  const int *in;
};
__global__ void addThroughMemory(int *sum, const Holder *held, int rounds) {
  for (int round = 0; round < rounds; round++)
    sum[threadIdx.x] += held->in[threadIdx.x];
}
__global__ void addThroughMember(int *sum, Holder held, int rounds) {
  for (int round = 0; round < rounds; round++)
    sum[threadIdx.x] += held.in[threadIdx.x];
}
__global__ void addThroughInteger(int *sum, size_t address, int rounds) {
  for (int round = 0; round < rounds; round++)
    sum[threadIdx.x] += ((const int *)address)[threadIdx.x];
}

__device__ int ones[N];
__global__ void addVariable(int *sum, int rounds) {
  for (int round = 0; round < rounds; round++)
    sum[threadIdx.x] += ones[threadIdx.x];
}

__constant__ int weights[3] = {1, 2, 3};
__global__ void weigh(int *out, int count) {
  for (int k = 0; k < count; k++)
    out[threadIdx.x] = out[threadIdx.x] * 10 + weights[k];
}
__global__ void overwrite(int *table) { table[2] = 9; }

__global__ void touch(int *values) { values[threadIdx.x] = 1; }

int *a, *b;

// Prints a weighted sum of `values`, and then sets them and both arrays to ones.
void show(const char *what, int *values = a) {
  int host[N];
  cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
  long long sum = 0;
  for (int i = 0; i < N; i++)
    sum += host[i] * (i + 1LL);
  printf("%s: %lld, %s\n", what, sum, cudaGetErrorName(cudaGetLastError()));
  for (int *each : {values, a, b})
    touch<<<1, N>>>(each);
}

int main() {
  cudaMalloc(&a, 2 * N * sizeof(int));
  cudaMalloc(&b, N * sizeof(int));

  stripes<<<1, N>>>(a, 5, false, 0), show("stripes");
  stripes<<<1, N>>>(a, 7, false, 0), show("another period");
  stripes<<<1, N>>>(a, 5, true, 0), show("another flag");
  stripes<<<1, dim3(N / 2, 2)>>>(a, 5, false, 0), show("another block");
  stripes<<<1, N>>>(a, 5, false, -(1LL << 40)), show("another high word");
  stripes<<<1, N>>>(a, 5, false, 0), show("stripes again");

  addRepeatedly<<<1, N>>>(a, b, 10), show("apart");
  addRepeatedly<<<1, N>>>(a, a, 10), show("aliased");
  touch<<<1, N>>>(a + N);
  addRepeatedly<<<1, N>>>(a + N, a + N, 10), show("aliased inside", a + N);

  Holder *held;
  cudaMalloc(&held, sizeof(Holder));
  for (const int *in : {b, a}) {
    Holder holder = {in};
    cudaMemcpy(held, &holder, sizeof holder, cudaMemcpyHostToDevice);
    addThroughMemory<<<1, N>>>(a, held, 10), show("stored pointer");
    addThroughMember<<<1, N>>>(a, holder, 10), show("member");
    addThroughInteger<<<1, N>>>(a, (size_t)in, 10), show("integer");
  }

  int *variable;
  cudaGetSymbolAddress((void **)&variable, ones);
  touch<<<1, N>>>(variable);
  addVariable<<<1, N>>>(a, 10), show("variable");
  addVariable<<<1, N>>>(variable, 10), show("aliased variable", variable);

  const int seven = 7, eight = 8;
  weigh<<<1, N>>>(a, 3), show("table");
  cudaMemcpyToSymbol(weights, &seven, sizeof seven, sizeof(int));
  weigh<<<1, N>>>(a, 3), show("written table");
  cudaMemcpyToSymbolAsync(weights, &eight, sizeof eight);
  weigh<<<1, N>>>(a, 3), show("table written in order");
  cudaGetSymbolAddress((void **)&variable, weights);
  overwrite<<<1, 1>>>(variable);
  weigh<<<1, N>>>(a, 3), show("table written by a kernel");
}
