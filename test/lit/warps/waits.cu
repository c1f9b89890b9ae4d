// A loop that waits for another thread yields; one that ends by itself does not.
// RUN: %translate --remarks --target portable --target native 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: FileCheck %s --check-prefix=NATIVE --implicit-check-not=cuclid_yield < %native_cl

// CHECK: remark: kernel 'lock' takes the resumable form
// CHECK: note: because this loop waits for another thread
// NATIVE: while (atomic_cmpxchg(p, 0, 1) != 0)
__global__ void lock(int *p) {
  while (atomicCAS(p, 0, 1) != 0) {}
}

// CHECK: remark: kernel 'through_helper' takes the resumable form
__device__ bool is_set(volatile int *p) { return *p; }
__global__ void through_helper(int *p) {
  for (bool done = false; !done;)
    if (is_set(p)) done = true;
}

// CHECK: remark: kernel 'fenced' takes the resumable form
__global__ void fenced(int *p) {
  while (*p == 0) __threadfence();
}

// CHECK: remark: kernel 'semaphore' takes the resumable form
__global__ void semaphore(int *p) {
  while (atomicSub(p, 1) <= 0) atomicAdd(p, 1);
}

__global__ void retry(int *p) {
  int old = *p, assumed;
  do {
    assumed = old;
    old = atomicCAS(p, assumed, assumed * 3);
  } while (old != assumed);
}

__global__ void probe(int *table) {
  for (int slot = threadIdx.x; atomicCAS(&table[slot], 0, 1) != 0; slot++) {}
}

__global__ void queue(int *next, int *out) {
  for (int job; (job = atomicAdd(next, 1)) < 100;) out[job] = 1;
}

__global__ void counted(volatile int *p, int *out) {
  for (int i = 0; i < 4; i++) *out += *p;
}
