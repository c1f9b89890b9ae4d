// Lanes that pass values through shared memory with neither a sync point nor `volatile`.
// RUN: %strip %s > %t.cu && cuclid-nvcc %t.cu -o %t.exe
// RUN: %t.exe | FileCheck %s
// RUN: CUCLID_TARGET=portable %t.exe | FileCheck %s
// RUN: %translate && FileCheck %s --check-prefix=CL < %cl
#include <cstdio>

__device__ void fold(int *cells, int t) {
  for (int step = blockDim.x / 2; step > 0; step >>= 1)
    if (t < step)
      cells[t] += cells[t + step];
}

// CHECK: sum 496
__global__ void sum(int *out) {
  extern __shared__ int cells[];
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  fold(cells, threadIdx.x);
  out[threadIdx.x] = cells[0];
}

// CHECK: transpose 1 9 17 25 33 41 49 57
__global__ void transpose(int *out, int rows) {
  __shared__ int tile[4][8][8];
  if (threadIdx.y >= rows)
    return;
  for (int i = 0; i < 8; ++i)
    tile[threadIdx.y][threadIdx.x][i] = 8 * threadIdx.x + i;
  for (int i = 0; i < 8; ++i)
    out[64 * threadIdx.y + 8 * threadIdx.x + i] = tile[threadIdx.y][i][threadIdx.x];
}

// CHECK: permute 7 6 5 4 3 2 1 0
__global__ void permute(int *out) {
  __shared__ int2 pairs[8];
  __shared__ int order[8];
  int t = threadIdx.x;
  pairs[t] = make_int2(t, -t);
  order[t] = 7 - t;
  __syncthreads();
  pairs[order[t]] = pairs[t];
  __syncthreads();
  out[t] = pairs[t].x;
}

// The same statements, where no two lanes meet in a cell, gain no barrier.
// CL-LABEL: void orderly(
// CL-COUNT-2: barrier
// CL-NOT: barrier
// CL-LABEL: void own_cells(
// CL-NOT: barrier
__global__ void orderly(int *out) {
  __shared__ int cells[256];
  int t = threadIdx.x;
  cells[t] = t;
  __syncthreads();
  for (int step = blockDim.x / 2; step > 0; step >>= 1) {
    if (t < step)
      cells[t] += cells[t + step];
    __syncthreads();
  }
  out[t] = cells[0];
}

__global__ void own_cells(int *out, int chosen) {
  __shared__ int cells[4][32], total;
  for (int i = 0; i < 4; ++i)
    cells[i][threadIdx.x] = i ? cells[i - 1][threadIdx.x] + 1 : out[0];
  if (threadIdx.x == chosen)
    total += cells[3][threadIdx.x];
  out[threadIdx.x] = cells[2][threadIdx.x];
}

void show(const char *name, const int *values, int count) {
  cudaDeviceSynchronize();
  printf("%s", name);
  for (int i = 0; i < count; ++i)
    printf(" %d", values[i]);
  printf("\n");
}

int main() {
  int *out;
  cudaMallocManaged(&out, 256 * sizeof(int));
  sum<<<1, 32, 32 * sizeof(int)>>>(out);
  show("sum", out, 1);
  transpose<<<1, dim3(8, 4)>>>(out, 3);
  show("transpose", out + 128 + 8, 8);
  permute<<<1, 8>>>(out);
  show("permute", out, 8);
}
