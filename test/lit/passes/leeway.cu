// What the runtime may assume of each kernel. The traits are 1, specialises; 2, restricts; 8, unrolls openly;
// 16, only fuses; and those of runtime/footprints.cu.
// RUN: %translate && FileCheck %s < %cpp
// RUN: %translate --use_fast_math && FileCheck %s --check-prefix=FAST < %cpp

// CHECK: Native, Target::Portable, "saxpy", {{.*}}, 163, 0x8}
// FAST:  Native, Target::Portable, "saxpy", {{.*}}, 32, 0x8}
__global__ void saxpy(float *y, const float *x, float a, int n) { y[n] += a * x[n]; }

// CHECK: Native, Target::Native, "meets", {{.*}}, 33, 0x2}
// FAST:  Native, Target::Native, "meets", {{.*}}, 33, 0x2}
__global__ void meets(int *p, int n) { p[n] = 1, __syncthreads(); }
// CHECK: Native, {{.*}} "counts", {{.*}}, 225, 0x0}
__global__ void counts(int *p) { atomicAdd(p, 1); }
// CHECK: Native, {{.*}} "fences", {{.*}}, 1, 0x0}
__global__ void fences(int *p) { *p = 1, __threadfence(); }
// CHECK: Native, {{.*}} "watches", {{.*}}, 1, 0x0}
__global__ void watches(volatile int *p) { p[0] = p[1]; }

// CHECK: Native, {{.*}} "loads", {{.*}}, 1, 0x0}
__global__ void loads(int **p) { **p = 1; }
// CHECK: Native, {{.*}} "puns", {{.*}}, 1, 0x0}
__global__ void puns(int *p) {
  int *q;
  memcpy(&q, p, sizeof q);
  *q = 1;
}
// CHECK: Native, {{.*}} "hops", {{.*}}, 1, 0x0}
__global__ void hops(int *p, int *q) { p[q - p] = *q + 1; }

__constant__ int table[4];
// CHECK: Native, {{.*}} "reads", {{.*}}, 163, 0x2}
__global__ void reads(int *p) { *p = table[*p]; }
// CHECK: Native, {{.*}} "publishes", {{.*}}, 1, 0x0}
__global__ void publishes(const int **p) { *p = table; }

// CHECK: Native, {{.*}} "unrolls", {{.*}}, 171, 0x2}
__global__ void unrolls(int *p, int n) {
#pragma unroll
  for (int i = 0; i < n; i++)
    p[i] = i;
}

// CHECK:      Native, {{.*}} "inexact", {{.*}}, 32, 0x2}
// CHECK-NEXT: Cpu, {{.*}}, 32, 0x2}
__global__ void inexact(float *p, int n) { *p = expf(n); }

// CHECK:      Native, Target::Native, "folds", {{.*}}, 179, 0x2}
// CHECK-NEXT: Cpu, {{.*}}, 32, 0x2}
__global__ void folds(float *p, int n) { *p += n * 0.1f; }

__device__ float square(float x) { return x * x; }
// CHECK:      Native, Target::Portable, "returnsProduct", {{.*}}, 32, 0x0}
// CHECK-NEXT: Cpu, {{.*}}, 35, 0x0}
__global__ void returnsProduct(float *p) { p[0] += square(p[1]); }
