// Launches nest, throw, come out of macros, and leave lines and strings alone.
#include <cstdio>

__device__ int result;
__global__ void record(int x) { result = gridDim.x * gridDim.y * 1000 + blockDim.x * 10 + x; }
template <class T> struct Box {};
template <class T> __global__ void boxed(int x = 7) { result = blockDim.x * 10 + x; }

static int fetch() {
  int value = 0;
  cudaMemcpyFromSymbol(&value, result, sizeof value);
  return value;
}
#define SHOW(label) printf("%s: %d at line %d\n", label, fetch(), __LINE__)

static int inner() {
  record<<<1, 1>>>(4);
  return fetch() % 10;
}
static int fail() { throw 1; }
static int swallow() {
  try {
    record<<<9, 9>>>(fail());
  } catch (int) {
  }
  return 5;
}

#define WHOLE(kernel, ...) \
  kernel<<<2,              \
           3>>>(__VA_ARGS__)
#define PASS(...) __VA_ARGS__
#define SAY(...) (__VA_ARGS__, puts(#__VA_ARGS__))
#define JOIN(a, b) a b
#define OPEN <<<
#define NAME record
int counted(int x) { return x; }
#define counted(x) counted(x + 1)
#define LATE(x) record OPEN 1, 2>>>(counted(x))

__host__ __device__ void either() {
#ifndef __CUDA_ARCH__
  WHOLE(record, 9);
#endif
}

struct Early {
  Early() { record<<<1, 4>>>(2); }
} early;

int main() {
  SHOW("before main");
  record<<<2, 3>>>(inner());
  SHOW("launch in an argument");
  record<<<inner(), 2>>>(1);
  SHOW("launch in the geometry");
  record<<<3, 2>>>(swallow());
  SHOW("abandoned launch");
  record<<<{2, 3}, {4}>>>(1);
  SHOW("braces");
  boxed<
      Box<int>> // A comment.
      << <1, 8 >>
      > ();
  SHOW("spaces");
  WHOLE(record, 1);
  SHOW("definition");
  PASS(record<<<4, 5>>>(6));
  SHOW("argument");
  SAY(record<<<5, 6>>>(7));
  SHOW("string");
  JOIN(NAME, PASS(<<<6, 7>>>(8)));
  SHOW("two arguments");
  LATE(1);
  SHOW("macro that names itself");
  either();
  SHOW("host branch");
}
