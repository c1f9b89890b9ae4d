// Each obstacle to the masked form, and its look-alike that is none.
// RUN: %translate --remarks 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s < %cl

// REMARK: kernel 'two_barriers' takes the resumable form
// REMARK: note: because threads that skip a barrier here can reach another sync point
// REMARK: note: which way a thread goes depends on 'threadIdx.x'
// CHECK:      typedef struct {
// CHECK-NEXT:   int kept;
// CHECK-NEXT: } two_barriers_frame;
// CHECK:      __attribute__((noinline)) void
// CHECK:        int brief = thread_x * 3;
// CHECK-NEXT:   frame->kept = brief + 1;
// CHECK:          cuclid_wait(fiber, 1, CUCLID_FOR_BLOCK, 0);
// CHECK-NEXT:     return;
// CHECK-NEXT:   resume_1:
// CHECK:      } while (cuclid_schedule(&fiber,
__global__ void two_barriers(int *a) {
  int brief = threadIdx.x * 3;
  int kept = brief + 1;
  if (threadIdx.x < 32) __syncthreads();
  __syncthreads();
  *a = kept;
}

// REMARK: kernel 'same_mask' takes the resumable form
// REMARK: note: because lanes that skip a warp operation here can reach another that may have the same mask
__global__ void same_mask(int *a, unsigned mask) {
  *a = a[threadIdx.x] ? __any_sync(mask, 1) : __any_sync(mask, 0);
}

// REMARK: kernel 'backwards' takes the resumable form
// REMARK: note: because this goto leads backwards or into a block
__global__ void backwards(int *a) {
again:
  if (__any(a[threadIdx.x]-- > 0)) goto again;
}

// REMARK: kernel 'writes_and_exits' takes the resumable form
// REMARK: note: because threads that skip a barrier here go on to write memory
__global__ void writes_and_exits(int *a) {
  __shared__ int note;
  if (threadIdx.x < 32) {
    __syncthreads();
    *a = note;
  } else {
    note = 1;
  }
}

// REMARK: kernel 'other_masks' takes the masked form
__global__ void other_masks(int *a, unsigned mask) {
  *a = a[threadIdx.x] ? __any_sync(mask, 1) : __any_sync(~mask, 0);
}

// REMARK: kernel 'forwards' takes the masked form
__global__ void forwards(int *a) {
  if (a[threadIdx.x]) goto done;
  *a = __any(a[0]);
done:
  a[1] = __activemask();
}

// REMARK: kernel 'shared_flag' takes the masked form
__global__ void shared_flag() {
  __shared__ bool flag;
  if (threadIdx.x == 0) flag = blockIdx.x;
  __syncthreads();
  if (flag) __syncthreads();
  __syncthreads();
}

// REMARK: kernel 'broadcast' takes the masked form
__global__ void broadcast(int *a) {
  int rounds = 0;
  if (threadIdx.x % 32 == 0) rounds = atomicAdd(a, 1);
  rounds = __shfl_sync(~0u, rounds, 0);
  for (int i = 0; i < rounds; i++) a[threadIdx.x + 1] += __any_sync(~0u, a[threadIdx.x + 1]);
  a[threadIdx.x + 1] += __any_sync(~0u, rounds);
}
