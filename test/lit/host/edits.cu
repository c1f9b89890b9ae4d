// Only device code and launches change, and no line moves.
// RUN: %translate
// RUN: FileCheck %s --match-full-lines --strict-whitespace < %cpp
// RUN: sed '1,/^#line 1 /d' %cpp | grep -n 'int last;' | cut -d: -f1 > %t/after
// RUN: grep -n 'int last;' %t/input.cu | cut -d: -f1 | diff - %t/after

//CHECK:static __constant__ float table[2] = {1, 2};
__constant__ float table[2] = {1, 2};

//CHECK:__host__ __device__ int both(int x) { return x   +1; /* as written */ }
__host__ __device__ int both(int x) { return x   +1; /* as written */ }

//CHECK:__device__ int helper(int x, int) { cuclid::deviceOnly(x); }
__device__ int helper(int x, int) {
  return both(x);
}

//CHECK:template <class T> static __global__ void k(T *p, int n) { cuclid::stub(::k<T>, p, n); }
//CHECK:#define LASTING 2
template <class T> __global__ void k(T *p, int n) {
#define LASTING 2
#pragma unroll
  for (int i = 0; i < n; ++i)
    p[i] = table[helper(i, 0)];
}

//CHECK:#define RUN(kernel, ...) (cuclid::Config(1, LASTING), kernel(__VA_ARGS__))
#define RUN(kernel, ...) kernel<<<1, LASTING>>>(__VA_ARGS__)
#define CONFIG <<<3, 4>>>
#define SPLIT(p) k CONFIG(p, 5)

void run(float *p) {
  //CHECK:  (cuclid::Config(dim3(1, 2), 32, 0, 0), k<float>(p, 1)); // stays
  k<float><<<dim3(1, 2), 32, 0, 0>>>(p, 1); // stays
  //CHECK:  RUN(k, p, 2);
  RUN(k, p, 2);
  //CHECK:  (cuclid::Config(3, 4), k(p, 5));
  SPLIT(p);
}
int last;
//CHECK:      {cuclid::typed::kernel(::k<float>), "{{.+}}"},
//CHECK:      {cuclid::typed::variable(::table), "{{.+}}"},
