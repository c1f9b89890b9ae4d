// Kernels whose rounding a compiler would change, once it knew their arguments, give the same bits either way.
// RUN: env CUCLID_SPECIALISE=never cuclid run %s > %t.general
// RUN: env CUCLID_SPECIALISE=always CUCLID_LOG=1 cuclid run %s > %t.special 2> %t.log
// RUN: diff %t.general %t.special && FileCheck %s < %t.log
#include <cstdio>
#include <cstring>

constexpr int N = 4096;
#define KERNEL(name) __global__ void name(float *out, const float *in, int n)
#define THREAD const int i = blockIdx.x * blockDim.x + threadIdx.x

// CHECK: launch acrossBranch:{{.*}}, specialised
KERNEL(acrossBranch) {
  THREAD;
  float sum = in[i] * 0.3f;
  if (n > 1)
    sum += in[i + 1];
  out[i] = sum;
}

// CHECK: launch acrossRounds:{{.*}}, specialised
KERNEL(acrossRounds) {
  THREAD;
  float term = 0, sum = 0;
  for (int k = 0; k < n; k++) {
    sum += term;
    term = in[i + k] * in[i];
  }
  out[i] = sum;
}

// CHECK: launch throughMemory:{{.*}}, specialised
KERNEL(throughMemory) {
  THREAD;
  out[i] = in[i] * in[i + 1];
  for (int k = 0; k < n; k++)
    out[i] -= in[i + k];
}

// CHECK: launch twoProducts:{{.*}}, specialised
KERNEL(twoProducts) {
  THREAD;
  double sum = 0;
  for (int k = 0; k < n; k++)
    sum = (n - 2) * (double)in[i + k] * 0.1 - sum * 0.7;
  out[i] = (sum - (float)sum) * 1e9;
}

// CHECK: launch tinyQuotient:{{.*}}, specialised
KERNEL(tinyQuotient) {
  THREAD;
  out[i] = in[i] * 1e-38f / (n + 1) + in[i + 1] * 1e-38f / 8 + in[i + 2] * 1e-38f / 3;
}

__constant__ float weights[3] = {1.0f, 0.3f, -1.0f};
// CHECK: launch byTable:{{.*}}, specialised
KERNEL(byTable) {
  THREAD;
  float sum = in[i] * in[i];
  for (int k = 0; k < n; k++)
    sum = weights[k] * in[i + k] + sum * in[i];
  out[i] = sum;
}

__device__ float &cell(float *values, int index) { return values[index]; }
// CHECK: launch throughCall:{{.*}}, specialised
KERNEL(throughCall) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  cell(out, i) = in[i] * 0.7f;
  for (int k = 0; k < n; k++)
    cell(out, i) -= in[i + k] * in[i];
  cell(out, i++) /= n;
}

// CHECK: launch knownFactors:
KERNEL(knownFactors) {
  THREAD;
  out[i] = n * 0.1f + in[i];
}

// CHECK: launch knownAngle:
// CHECK-NOT: specialised
KERNEL(knownAngle) {
  THREAD;
  out[i] = __sinf(n) * in[i];
}

int main() {
  static float values[N + 8];
  for (int i = 0; i < N + 8; i++)
    values[i] = (i * 2654435761u >> 8) / 16777216.0f + 0.01f;
  float *in, *out;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof values);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  for (auto kernel : {acrossBranch, acrossRounds, throughMemory, twoProducts, tinyQuotient, byTable, throughCall,
                      knownFactors, knownAngle}) {
    kernel<<<N / 128, 128>>>(out, in, 3);
    unsigned bits[N], hash = 0;
    if (cudaMemcpy(bits, out, sizeof bits, cudaMemcpyDeviceToHost) != cudaSuccess)
      return 1;
    for (unsigned word : bits)
      hash = hash * 31 + word;
    printf("%08x\n", hash);
  }
}
