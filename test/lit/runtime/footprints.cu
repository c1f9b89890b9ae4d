// What the table says of the memory that a kernel reaches: the grain of the stores through each pointer, and the traits
// IsContained (32), HasAtomics (64) and Chains (128). The low bits are about specialising.
// RUN: rm -rf %t && cuclid translate %s -o %t > /dev/null
// RUN: grep -E '^ +[{](ArgKind|Target::Native)' %t/footprints.cpp | tr -d '\n' | FileCheck %s

struct __attribute__((packed)) Packed {
  char tag;
  int value;
};
struct Holder {
  float *data;
};
__managed__ short counts[8];

// CHECK: Pointer, 0, 8},{{ *.}}ArgKind::Pointer, 1, 0},{{ *.}}ArgKind::Pointer, 2, 16},{{ *.}}ArgKind::Pointer, 3, 1},{{ *.}}ArgKind::Variable, 0, 2}
// CHECK: "grains", Args{{[0-9]+}}, 0, 163,
__global__ void grains(double *out, int *index, float4 *wide, Packed *packed) {
  out[index[0]] = 1;
  wide[0] = make_float4(1, 2, 3, 4);
  packed->value = 2;
  counts[0] = 3;
}

__device__ void clear(Holder holder) { ((char *)holder.data)[1] = 0; }

// CHECK: Pointer, 0, 1},{{ *.}}ArgKind::Pointer, 1, 1},{{ *.}}ArgKind::Pointer, 2, 4},{{ *.}}ArgKind::Pointer, 3, 0}
// CHECK: "indirectly", Args{{[0-9]+}}, 0, 225,
__global__ void indirectly(float *a, const float *b, int *sum, const int *in) {
  clear({in[0] ? a : const_cast<float *>(b)});
  atomicAdd(sum, in[1]);
}

// CHECK: "meets", Args{{[0-9]+}}, 0, 33,
__global__ void meets(int *values) {
  int own = values[threadIdx.x];
  __syncthreads();
  values[31 - threadIdx.x] = own;
}

// CHECK: "loads", Args{{[0-9]+}}, 0, 1,
__global__ void loads(float **where) { **where = 0; }
// CHECK: "holds", Args{{[0-9]+}}, 0, 1,
__global__ void holds(Holder holder) { *holder.data = 0; }
// CHECK: "measures", Args{{[0-9]+}}, 0, 1,
__global__ void measures(size_t *out) { *out = (size_t)out; }
// CHECK: "prints", Args{{[0-9]+}}, 0, 1,
__global__ void prints(int *shown) { printf("%p", shown); }
// CHECK: "signals", Args{{[0-9]+}}, 0, 1,
__global__ void signals(volatile int *flag) { *flag = 1; }
// CHECK: "publishes", Args{{[0-9]+}}, 0, 1,
__global__ void publishes(int *data) { data[0] = 1, __threadfence_system(), data[1] = 1; }
// CHECK: "shares", Args{{[0-9]+}}, 0, 1,
__global__ void shares(int *sum) { atomicAdd_system(sum, 1); }

// CHECK: "waits", Args{{[0-9]+}}, 0, 1,
__global__ void waits(int *flag) {
  while (!atomicAdd(flag, 0)) {
  }
}

// CHECK: "waitsAsBlock", Args{{[0-9]+}}, 0, 1,
__global__ void waitsAsBlock(int *flag) {
  while (!__syncthreads_or(atomicAdd(flag, 0))) {
  }
}
