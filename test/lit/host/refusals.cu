// A kernel that the table cannot name, or a closure with no one layout, is an error.
// RUN: (! { %translate --extended-lambda; }) 2>&1 | FileCheck %s

template <class T> __global__ void k(T) {}

void local() {
  struct Local {};
  // CHECK-DAG: input.cu:[[@LINE+1]]:3: error: 'k<Local>' cannot be named
  k<<<1, 1>>>(Local());
}

template <bool First> void varying(int a, int b) {
  // CHECK-DAG: input.cu:[[@LINE+1]]:15: error: this lambda captures different variables
  k<<<1, 1>>>([=] __device__() {
    if constexpr (First)
      return a;
    else
      return b;
  });
}
template void varying<true>(int, int);
template void varying<false>(int, int);

void sided(int a, int b) {
  // CHECK-DAG: input.cu:[[@LINE+1]]:15: error: this lambda captures different variables
  k<<<1, 1>>>([=] __host__ __device__() {
#ifdef __CUDA_ARCH__
    return a;
#else
    return b;
#endif
  });
}

void generic() {
  // CHECK-DAG: input.cu:[[@LINE+1]]:28: error: a device lambda in a generic lambda
  [](auto x) { k<<<1, 1>>>([x] __device__() {}); }(1);
}
