// What nvcc accepts, and Clang's own CUDA does not.
#include <cstdio>

static int host_only() { return 3; }
__host__ __device__ int never_on_device() { return host_only(); }

__device__ int declared(int);
int declared(int x) { return x + 1; }

struct Cell {
  int value;
  __device__ Cell();
  __host__ __device__ int get() const;
};
__device__ Cell::Cell() : value(threadIdx.x) {}
int Cell::get() const { return value; }

struct Empty {
  int value;
  __device__ Empty() {}
};
__shared__ Empty outside;
template <class T> __device__ int through_shared(int x) {
  __shared__ T cells[2];
  cells[1].value = x;
  return cells[1].get();
}

__device__ auto deduced(int x) { return x + threadIdx.x; }

__global__ void kernel(int *out) {
  __device__ __shared__ int both;
  register int i = declared(1);
  both = i;
  outside.value = 30;
  *out = through_shared<Cell>(400) + outside.value + both + deduced(5000);
}

int main() {
  int one = 1, value = 0, *out;
  cudaMalloc(&out, sizeof value);
  kernel<<<dim3{one}, 1>>>(out);
  cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  printf("%d %d\n", value, never_on_device());
}
