// What rightly depends on order or rounding is neither failed nor counted as verified.
// RUN: rm -rf %t && cuclid translate %s -o %t
// RUN: sed -i 's/x \* x - square/fma(x, x, -square)/' %t/dependent.cl
// RUN: cuclid verify %s --kernels %t -fmad=false 2>&1 | FileCheck %s
// RUN: cuclid verify %s --kernels %t -fmad=false --strict --only histogram
// RUN: { cuclid verify %s --kernels %t -fmad=false --strict --only append || echo "exit $?"; } | grep -x 'exit 2'
// RUN: { cuclid verify %s --kernels %t -fmad=false --strict --only cancels || echo "exit $?"; } | grep -x 'exit 2'

__global__ void append(int *count, float *list) {
  // CHECK: dependent.cu:[[#@LINE+1]]:{{.*}} warning: kernel 'append', launch 1: order-dependent: list[
  list[atomicAdd(count, 1)] = sinf(blockIdx.x * 32 + threadIdx.x);
}

// The device's winner need not be one that the reference has seen win.
__global__ void winner(int *taken, int *out) {
  int i = blockIdx.x * 32 + threadIdx.x;
  out[i] = atomicExch(taken, 1) ? -1 : i;
}

__global__ void last_writer(int *out) { *out = blockIdx.x; }

__global__ void histogram(int *bins) { atomicAdd(&bins[threadIdx.x % 3], 1); }

__global__ void cancels(float *out, float x, float square) {
  // CHECK: warning: kernel 'cancels', launch 1: rounding-dependent: out[0] (float) is
  *out = x * x - square;
}

// CHECK: cuclid verify: passed: 5 launches
// CHECK-NEXT: verified: histogram (1 launch)
// CHECK-NEXT: rounding-dependent: cancels (1 launch)
// CHECK-NEXT: order-dependent: append (1 launch), winner (1 launch), last_writer (1 launch)

template <class T> static T *zeros() {
  T *memory;
  cudaMalloc(&memory, 1024);
  cudaMemset(memory, 0, 1024);
  return memory;
}

int main() {
  append<<<8, 32>>>(zeros<int>(), zeros<float>());
  winner<<<8, 32>>>(zeros<int>(), zeros<int>());
  last_writer<<<8, 1>>>(zeros<int>());
  histogram<<<8, 32>>>(zeros<int>());
  cancels<<<1, 1>>>(zeros<float>(), 1.1f, 1.1f * 1.1f);
}
