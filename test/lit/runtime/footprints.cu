// What the table says of the memory that a kernel reaches: for each pointer, the grain of its stores and
// whether they are those of a flag; for each value, which words may move a pointer; and the traits IsContained (32),
// HasAtomics (64) and Chains (128). The low bits are about specialising.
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

// CHECK: Pointer, 0, 8, false, 0x0},{{ *.}}ArgKind::Pointer, 1, 0, false, 0x0},{{ *.}}ArgKind::Pointer, 2, 16, true, 0x0},
// CHECK-SAME: {{^ *.}}ArgKind::Pointer, 3, 1, true, 0x0},{{ *.}}ArgKind::Variable, 0, 2, true, 0x0}
// CHECK: "grains", Args{{[0-9]+}}, 0, 163,
__global__ void grains(double *out, int *index, float4 *wide, Packed *packed) {
  out[index[0]] = 1;
  wide[0] = make_float4(1, 2, 3, 4);
  packed->value = 2;
  counts[0] = 3;
}

__device__ void clear(Holder holder) { ((char *)holder.data)[1] = 0; }

// CHECK: Pointer, 0, 1, false, 0x0},{{ *.}}ArgKind::Pointer, 1, 1, false, 0x0},{{ *.}}ArgKind::Pointer, 2, 4, true, 0x0},
// CHECK-SAME: {{^ *.}}ArgKind::Pointer, 3, 0, false, 0x0}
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

// CHECK: Pointer, 0, 4, true, 0x0},{{ *.}}ArgKind::Pointer, 1, 4, false, 0x0},{{ *.}}ArgKind::Pointer, 2, 4, false, 0x0}
// CHECK: "marks"
__global__ void marks(int *ready, int *sums, int *values) {
  values[0] = values[threadIdx.x] = 1;
  sums[blockIdx.x] = values[1];
  ready[blockIdx.x] = 1;
}

struct Shape {
  int width, height;
  size_t pitch[2];
};

// CHECK: Value, 2, 24, false, 0x6},{{ *.}}ArgKind::Value, 3, 8, false, 0x1},{{ *.}}ArgKind::Value, 4, 8, false, 0x0},
// CHECK-SAME: {{^ *.}}ArgKind::Value, 5, 8, false, 0x0}
// CHECK: "strides", Args{{[0-9]+}}, 0, 163,
__global__ void strides(int *out, const size_t *keys, Shape shape, long shift, size_t count, size_t seed) {
  if (threadIdx.x < count)
    out[shape.pitch[1] + shift] = out[(keys[0] ^ seed) % 7] + out[int(keys[1])] + out[keys[2] & 1023];
}

// CHECK: "hops", Args{{[0-9]+}}, 0, 3,
__global__ void hops(int *out, const long *far) { out[*far & ~3L] = 0; }
// CHECK: "hopsAligned", Args{{[0-9]+}}, 0, 3,
__global__ void hopsAligned(int *out, const long *far, int mask) { out[*far & mask] = 0; }
// CHECK: "hopsUntagged", Args{{[0-9]+}}, 0, 3,
__global__ void hopsUntagged(int *out, const long *far) { out[*far & 0xffffffffffff] = 0; }
// CHECK: "hashes", Args{{[0-9]+}}, 0, 163,
__global__ void hashes(int *out, const size_t *key, unsigned slots) { out[*key & (slots - 1)] = 0; }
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
