// Where threads part ways before a sync point, flags stand for control flow.
// RUN: %translate --remarks 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %cl

// An exit leaves a counted loop as it is, and is an exit again after the last barrier.
// CHECK-LABEL: void early(
// CHECK:      bool active = threadIdx.x < n; // past the end
// CHECK-NEXT: for (int k = 0; k < n; k++) {
// CHECK-NEXT:   if (active) a[threadIdx.x] += k;
// CHECK-NEXT:   barrier(
// CHECK-NEXT: }
// CHECK-NEXT: if (!active) return;
// CHECK-NEXT: a[0] = 1;
__global__ void early(int *a, int n) {
  if (threadIdx.x >= n) return; // past the end
  for (int k = 0; k < n; k++) {
    a[threadIdx.x] += k;
    __syncthreads();
  }
  a[0] = 1;
}

// REMARK:      remark: kernel 'search' takes the masked form
// REMARK:      input.cu:[[@LINE+13]]:3: remark: this loop runs until the slowest thread
// REMARK:      note: which way a thread goes depends on
// CHECK-LABEL: void search(
// CHECK:      bool in_loop = true;
// CHECK:        int vote = cuclid_any(&warp, in_loop, left > 0);
// CHECK-NEXT:   in_loop = in_loop && vote;
// CHECK-NEXT:   bool in_round = in_loop;
// CHECK-NEXT:   if (in_round && --left % 2) in_round = false;
// CHECK-NEXT:   uint vote_2 = cuclid_ballot(&warp, in_round, in_round ? a[left] : 0);
// CHECK-NEXT:   if (in_round && vote_2) in_round = in_loop = false;
// CHECK-NEXT: } while (cuclid_block_any(&warp, in_loop));
__global__ void search(int *a) {
  int left = threadIdx.x;
  while (__any(left > 0)) {
    if (--left % 2) continue;
    if (__ballot(a[left])) break;
  }
}

// A helper that idle threads call is told which they are, and checks its mask.
// CHECK:      int first(cuclid_warp *warp, bool active,
// CHECK:        cuclid_check_mask(warp, CUCLID_MASK_AT("input.cu:[[@LINE+7]]"));
// CHECK-LABEL: void arms(
// CHECK:      bool in_if = threadIdx.x < 32;
// CHECK-NEXT: bool in_else = !in_if;
// CHECK:      first(&warp, in_if,
// CHECK:      if (in_else) a[1] = 2;
// CHECK-NEXT: cuclid_arrive(&warp, true);
__device__ int first(int x) { return __shfl_sync(~0u, x, 0); }
__global__ void arms(int *a) {
  if (threadIdx.x < 32)
    a[0] = first(threadIdx.x);
  else
    a[1] = 2;
  __syncthreads();
}

// Other threads may be writing this flag, so each thread must go by what it saw.
// CHECK-LABEL: void racing(
// CHECK:      bool active = !*found;
__global__ void racing(int *found) {
  if (*found) return;
  __syncthreads();
  *found = 1;
}
