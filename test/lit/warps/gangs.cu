// On a CPU, neighbouring threads run in the lanes of vectors.
// RUN: %translate --remarks 2>&1 | FileCheck %s --check-prefix=REMARK --implicit-check-not=remark:{{.*}}CPU
// RUN: FileCheck %s < %cpu_cl

// Uniform values and loops stay scalar, and linear addresses are consecutive.
// CHECK-LABEL: rows_gangs(
// CHECK:      int i = block_x * block_dim_x + gang.x;
// CHECK:      if (!active) goto
// CHECK:      int k = 0;
// CHECK:      if (k >= count) goto
// CHECK-NOT:  SELECT
// CHECK:      CUCLID_ALL(cuclid_floats, weights[k])
// CHECK:      cuclid_load_global_uint(
// CHECK:      cuclid_store_global_uint(&out[i], active,
// CHECK:      CUCLID_PAYS_FROM(8) && CUCLID_LARGEST < 4,
__global__ void rows(const float *in, const float *weights, float *out, int n, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int k = 0; k < count; k++) sum += weights[k] * in[k * n + i];
  out[i] = sum;
}

// Records come apart, through references too, and math takes vectors.
// CHECK-LABEL: members_gangs(
// CHECK:      cuclid_load_rows2(
// CHECK:      cuclid_floats p_x{{.*}} =
// CHECK:      CUCLID_MAP1(cuclid_floats, exp,
// CHECK-NOT:  float2
// CHECK:      #endif
__device__ float2 &grow(float2 &p) {
  for (int k = 0; k < 2; k++) p.x += expf(p.y);
  return p;
}
__global__ void members(const float2 *in, float *out) {
  float2 p = in[threadIdx.x];
  out[threadIdx.x] = grow(p).x;
}

// A counter of old C is uniform in its loop, whatever else it holds.
// CHECK-LABEL: reused_gangs(
// CHECK-NOT:  scattered
// CHECK:      #endif
__global__ void reused(int *a, int n) {
  int i;
  if (threadIdx.x < n) {
    i = threadIdx.x + 1;
    a[i] = 0;
    for (i = 0; i < n; i++) a[i * n + threadIdx.x] += 1;
  }
}

// Votes are masks and shuffles are permutes. Both need whole warps.
// CHECK-LABEL: meets_gangs(
// CHECK:      int warp = gang.x / 32;
// CHECK:      votes | CUCLID_BITS(
// CHECK:      cuclid_permute(
// CHECK:      CUCLID_LANES == 32 && CUCLID_REGULAR
__global__ void meets(int *a) {
  int warp = threadIdx.x / 32, x = a[threadIdx.x] + a[warp];
  a[threadIdx.x] = __ballot_sync(~0u, x > 0) + __shfl_xor_sync(~0u, x, 1);
}

// A driver must not see the address of shared memory as a constant.
// CHECK-LABEL: turns_gangs(
// CHECK:      cuclid_hidden((ulong)
// CHECK:      #endif
__global__ void turns(int *a) {
  __shared__ int cells[32];
  cells[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  a[threadIdx.x] = cells[(threadIdx.x + 5) % 32];
}

// Vectors would gain nothing here.
// CHECK-LABEL: chases_gangs(
// CHECK:      CUCLID_PAYS_FROM(64)
// REMARK: remark: on a CPU, kernel 'chases' runs its threads one by one and not in vectors, because they would mostly take turns
__global__ void chases(const int *next, int *out) {
  int at = threadIdx.x;
  while (at > 0) at = next[at];
  out[threadIdx.x] = at;
}

// A lock must not run in step.
// CHECK-NOT: locks_gangs
__global__ void locks(int *lock, int *count) {
  while (atomicCAS(lock, 0, 1)) {}
  ++*count;
  atomicExch(lock, 0);
}

// Nor must one that moves from slot to slot, which is not seen to wait.
// CHECK-NOT: slots_gangs
// REMARK: remark: on a CPU, kernel 'slots' {{.*}} because a loop may take a lock
__global__ void slots(int *locks, int *counts) {
  int slot = threadIdx.x % 4;
  while (atomicCAS(&locks[slot], 0, 1)) slot = (slot + 1) % 4;
  counts[slot]++;
  atomicExch(&locks[slot], 0);
}

// CHECK-NOT: idles_gangs
__global__ void idles() {}

// A goto past a masked return leads into a block.
// CHECK-NOT: skips_gangs
__global__ void skips(int *a) {
  __syncwarp();
  if (a[0]) {
    if (a[1]) goto end;
    if (a[threadIdx.x]) return;
    a[2] = 1;
  end:;
  }
  a[3] = 1;
}
