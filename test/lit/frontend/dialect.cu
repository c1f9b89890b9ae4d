// Declarations and pragmas that nvcc accepts and Clang alone would not.
// RUN: %translate
// RUN: FileCheck %s < %cl
// RUN: c++ -fsyntax-only -isystem %toolkit/include %cpp

template <class T> __device__ int special(T) { return 1; }
template <> int special<int>(int) { return 222; }
// CHECK: return 222;

struct Defaulted {
  __device__ Defaulted() = default;
  __device__ Defaulted &operator=(const Defaulted &) = default;
  int x;
};

template <class T> struct Scan {};
struct Colour {};
template <class T> struct Renaming {
  using Scan = Scan<T>;
  Colour Colour;
};

struct HostOnly {
  int get() const { return 1; }
};
template <class T> __host__ __device__ int fetch(const T &t) { return t.get(); }
template __host__ __device__ int fetch<HostOnly>(const HostOnly &);

// No kernel reaches this, so its PTX need only parse.
__device__ inline unsigned lane() {
  unsigned id;
  asm("mov.u32 %0, %laneid;" : "=r"(id));
  asm("add.u32 %0, %1, %2;" : "=r"(id) : "r"(id) "r"(1));
  return id;
}

__device__ inline void check() { printf("%s", cudaGetErrorString(cudaGetLastError())); }

// CHECK: kernel void k(
__global__ void k(int *p) {
#pragma unroll
  int sum = special(0);
#pragma unroll
#pragma unroll 4
  for (int i = 0; i < 4; ++i)
    sum += i;
#pragma unroll -1
  for (int i = 0; i < 5; ++i)
    sum += i;
  // CHECK: i < 4
  // CHECK: i < 5
  *p = sum;
}

int main() {
  Defaulted a, b = {};
  a = b;
  return fetch(HostOnly()) + a.x;
}
