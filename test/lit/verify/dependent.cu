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

__global__ void lost_updates(int *out) { *out += 1; }

__global__ void histogram(int *bins) { atomicAdd(&bins[threadIdx.x % 3], 1); }

__global__ void cancels(float *out, float x, float square) {
  // CHECK: warning: kernel 'cancels', launch 1: rounding-dependent: out[0] (float) is
  *out = x * x - square;
}

// A last bit of one sine can change the count by hundreds.
__global__ void chaos(int *rounds) {
  int i = blockIdx.x * 256 + threadIdx.x, count = 0;
  for (float x = 0.1f + i * 1e-4f; count < 500 && x < 0.989f; count++) x = 0.99f * sinf(3.14159f * x);
  rounds[i] = count;
}

// CHECK: cuclid verify: passed: 7 launches
// CHECK-NEXT: verified: histogram (1 launch)
// CHECK-NEXT: rounding-dependent: cancels (1 launch), chaos (1 launch)
// CHECK-NEXT: order-dependent: append (1 launch), winner (1 launch), last_writer (1 launch), lost_updates (1 launch)

template <class T> static T *zeros() {
  T *memory;
  cudaMalloc(&memory, 1 << 15);
  cudaMemset(memory, 0, 1 << 15);
  return memory;
}

int main() {
  append<<<8, 32>>>(zeros<int>(), zeros<float>());
  winner<<<8, 32>>>(zeros<int>(), zeros<int>());
  last_writer<<<8, 1>>>(zeros<int>());
  lost_updates<<<8, 32>>>(zeros<int>());
  chaos<<<32, 256>>>(zeros<int>());
  histogram<<<8, 32>>>(zeros<int>());
  cancels<<<1, 1>>>(zeros<float>(), 1.1f, 1.1f * 1.1f);
}
