// --kernels checks OpenCL that a person has changed, and each difference is pointed at.
// RUN: rm -rf %t && cuclid translate %s -o %t
// RUN: sed -i -E -f %S/Inputs/edits.sed %t/edits.cl
// RUN: cuclid-nvcc --verify --kernels %t %s -o %t/program
// RUN: not %t/program 2>&1 | FileCheck %s
// RUN: env CUCLID_VERIFY_ONLY=rounds %t/program
// RUN: env CUCLID_VERIFY_ONLY=formula CUCLID_VERIFY_RTOL=0.01 %t/program
// RUN: env CUCLID_VERIFY_ONLY=formula CUCLID_VERIFY_ATOL=0.5 %t/program
// RUN: env CUCLID_VERIFY_ONLY=formula CUCLID_VERIFY_BLOCKS=2 not %t/program 2>&1 | FileCheck %s --check-prefix=SAMPLE
// RUN: not %t/program crash 2>&1 | FileCheck %s --check-prefix=CRASH
// RUN: env CUCLID_VERIFY_TIMEOUT=3 not %t/program hang 2>&1 | FileCheck %s --check-prefix=HANG

// An edit that the runtime refuses is not a pass.
// RUN: sed -i 's/void rounds(__global float/void rounds(__global int/' %t/edits.cl
// RUN: { cuclid verify %s --kernels %t --only rounds,field --launches 1 2>&1 || echo "exit $?"; } | FileCheck %s --check-prefix=REFUSED
// REFUSED: kernel 'rounds', launch 1: could not check: the device cannot run it
// REFUSED: exit 2
#include <cstdio>

struct Row { int count; short *cells; };
__device__ int total;

__global__ void field(int n, float2 *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: edits.cu:[[#@LINE+4]]:{{.*}} error: kernel 'field', launch 2: out[1042].y (float) is 6 in OpenCL, but 5 in CUDA
  // CHECK-NEXT: edits.cu:[[#@LINE+3]]:{{.*}} note: written by block (8,0,0), thread (18,0,0)
  // CHECK-NEXT: note: reached through argument 2, 'float2 *out'
  // CHECK-NEXT: edits.cu:{{[0-9]+}}: note: launched here, with grid (9,1,1) and block (128,1,1)
  out[i].y = i == n ? 5 : 0;
}

__global__ void nested(Row *rows) {
  // CHECK: edits.cu:[[#@LINE+1]]:{{.*}} rows[1].cells[2] (short) is -12 in OpenCL, but -11 in CUDA
  rows[1].cells[2] = -11;
}

__global__ void variable() {
  // CHECK: edits.cu:[[#@LINE+1]]:{{.*}} total (int) is 704 in OpenCL, but 672 in CUDA
  atomicAdd(&total, 21);
}

__global__ void prints() {
  // CHECK: edits.cu:[[#@LINE+1]]:{{.*}} printf gives "value 32\n" in OpenCL, but "value 31\n" in CUDA
  if (threadIdx.x == 1) printf("value %d\n", 31);
}

__global__ void formula(float *out) {
  // One small result among large ones is wrong by a thousandth.
  // CHECK: edits.cu:[[#@LINE+2]]:{{.*}} out[0] (float) is 0.001001 in OpenCL, but 0.001 in CUDA
  // SAMPLE: out[0] (float) is 0.001001 in OpenCL
  out[blockIdx.x] = blockIdx.x * 1e6f + 0.001f;
}

__global__ void rounds(float *out) { out[threadIdx.x] = threadIdx.x / 7.0f; }

__global__ void bounds(int *out) {
  // CHECK: kernel 'bounds', launch 1: the OpenCL kernel writes out[10], outside an allocation of 40 bytes
  if (threadIdx.x < 10) out[threadIdx.x] = 0;
}

__global__ void input(int *in, int *out) {
  // CHECK: kernel 'input', launch 1: in[3] (int) is 41 in OpenCL, but 0 in CUDA
  // CHECK-NEXT: note: no thread writes it in CUDA
  out[0] = 41;
}

__global__ void append(int *count, int2 *list) {
  // CHECK: edits.cu:[[#@LINE+1]]:{{.*}}.y (int) is 51 in CUDA, but the list in OpenCL lacks that element, and has one with 52 instead
  list[atomicAdd(count, 1)] = {(int)threadIdx.x, threadIdx.x == 9 ? 51 : 0};
}

__global__ void beside(int *count, int2 *out) {
  out[threadIdx.x].x = atomicAdd(count, 1);
  // CHECK: edits.cu:[[#@LINE+1]]:{{.*}} out[0].y (int) is 62 in OpenCL, but 61 in CUDA
  out[threadIdx.x].y = 61;
}

__global__ void heap(int **out) {
  *out = new int[2];
  // CHECK: edits.cu:[[#@LINE+1]]:{{.*}} out[0][1] (int) is 72 in OpenCL, but 71 in CUDA
  (*out)[1] = 71;
}

// CRASH: kernel 'crash', launch 1: it crashes in OpenCL
__global__ void crash(int *out, long far) { out[far * 0] = 1; }

// HANG: kernel 'hang', launch 1: it is still running in OpenCL
__global__ void hang(volatile int *out) {
  while (*out == 81) {}
}

// CHECK: cuclid verify: failed: 12 launches
// CHECK-NEXT: verified: field (1 launch), rounds (1 launch)
// CHECK-NEXT: differs: field (1 launch), nested
// CHECK-NEXT: never launched: crash, hang

template <class T> static T *zeros(int count) {
  T *memory;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

int main(int argc, char **argv) {
  if (argc > 1 && argv[1][0] == 'c') crash<<<1, 1>>>(zeros<int>(1), 1L << 58);
  if (argc > 1 && argv[1][0] == 'h') hang<<<1, 1>>>(zeros<int>(1));
  for (int n : {-1, 1042}) field<<<9, 128>>>(n, zeros<float2>(9 * 128));
  Row rows[2] = {{0, nullptr}, {3, zeros<short>(3)}}, *on_device = zeros<Row>(2);
  cudaMemcpy(on_device, rows, sizeof rows, cudaMemcpyHostToDevice);
  nested<<<1, 1>>>(on_device);
  variable<<<1, 32>>>();
  prints<<<1, 2>>>();
  formula<<<8, 1>>>(zeros<float>(8));
  rounds<<<1, 32>>>(zeros<float>(32));
  bounds<<<1, 32>>>(zeros<int>(10));
  input<<<1, 1>>>(zeros<int>(4), zeros<int>(4));
  append<<<1, 64>>>(zeros<int>(1), zeros<int2>(100));
  beside<<<1, 64>>>(zeros<int>(1), zeros<int2>(64));
  heap<<<1, 1>>>(zeros<int *>(1));
}
