// The __nv_atomic_ functions on each type, in global and shared memory; and whether a grid may sync.
// FLAGS: -arch=sm_80
#include <cooperative_groups.h>
#include <cstdio>

template <class T> __global__ void arithmetic(T *out) {
  __shared__ T total;
  T start = 5;
  if (threadIdx.x == 0)
    __nv_atomic_store(&total, &start, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  __syncthreads();
  __nv_atomic_add(&total, (T)threadIdx.x, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_fetch_sub(out + 1, (T)2, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
  __syncthreads();
  if (threadIdx.x == 0)
    __nv_atomic_load(&total, out, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK);
}

template <class T> __global__ void integers(T *out) {
  T mine = (T)threadIdx.x - 7, expected = 1, old;
  __nv_atomic_min(out + 2, mine, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_fetch_max(out + 3, mine, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_xor(out + 4, mine * mine, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_or(out + 5, (T)(1 << threadIdx.x % 5), __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  if (threadIdx.x != 0)
    return;
  __nv_atomic_exchange(out + 6, &mine, &old, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  bool first = __nv_atomic_compare_exchange_n(out + 6, &expected, (T)9, false, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  bool second = __nv_atomic_compare_exchange_n(out + 6, &expected, (T)9, false, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_store_n(out + 7, old, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  out[7] = __nv_atomic_load_n(out + 7, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE) + 10 * first + 100 * second;
}

template <class T> void show(const char *type, void (*extra)(T *) = nullptr) {
  T *out, seen[8];
  cudaMalloc(&out, sizeof seen);
  cudaMemset(out, 0, sizeof seen);
  arithmetic<<<1, 64>>>(out);
  if (extra)
    extra<<<1, 64>>>(out);
  cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost);
  printf("%s:", type);
  for (T value : seen)
    printf(" %lld", (long long)value);
  printf("\n");
}

__global__ void validity() { printf("%d\n", cooperative_groups::this_grid().is_valid()); }

int main() {
  show<int>("int", integers);
  show<unsigned>("unsigned", integers);
  show<unsigned long long>("unsigned long long", integers);
  show<float>("float");
  show<double>("double");
  validity<<<1, 1>>>();
  cudaLaunchCooperativeKernel((void *)validity, 1, 1, nullptr, 0, nullptr);
  cudaDeviceSynchronize();
}
