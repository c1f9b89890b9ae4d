// What nvcc accepts, and Clang tells from a mistake only by its types.
// RUN: %strip %s > %t.cu && cuclid run %t.cu -w | FileCheck %s
// RUN: not cuclid translate %t.cu -DMISTAKES -o %t.out 2>&1 | FileCheck %s --check-prefix=WRONG --implicit-check-not=error:
#include <cstdio>

template <class T> struct Tile {
  template <int N> static __device__ T times(T a, T b) { return a * b * N; }
  template <int N> __device__ T plus(T a) const { return a + N; }
};
#define PLUS(tile, n) tile->plus<n>(1)

template <class T> __device__ int keywords(const Tile<T> &tile) {
  return Tile<T>::times<100>(2, 3) + tile.plus<20>(1) + PLUS((&tile), 3);
}

template <class T> __device__ int before(T x) { return after(x); }
__device__ int after(int x) { return -x; }

template <class T> __device__ int narrow(T x) { return (int)x; }
template <class T> __host__ __device__ T *next(T *p) { return p + 4; }

__device__ int jumps(int which) {
  switch (which) {
  case 0:
    int twice = 2 * which;
    return twice;
  case 1:
    twice = 7;
    return twice;
  }
  return 0;
}

__global__ void k(void *start, int *same) {
  // CHECK: 625 -5 7
  printf("%d %d %d\n", keywords(Tile<int>()), before(5), jumps(1));

  // CHECK-NEXT: 1 0 0
  int *none = nullptr;
  printf("%d %d %d\n", same > 0, 0 < none, same == '\0');

  // CHECK-NEXT: 4 4 -2
  printf("%d %d %d\n", narrow(same + 1) - narrow(same), int(same + 1) & 15, narrow(-2.5f));

  // CHECK-NEXT: 12 13 11 14 9
  const void *p = start + 3 + 1;
  p += 8;
  p -= -1;
  printf("%d %d %d %d %d\n", *(int *)(start + 8), *(const int *)(p - 1), *(int *)next(start), *next(same),
         int(p - start) - 4);

  // CHECK-NEXT: 12
  const float ratio = 1.5f;
  int folded[(int)(2 * ratio)];
  for (int i = 0; i < 3; ++i)
    folded[i] = same[i];
  printf("%d\n", folded[2]);

#ifdef MISTAKES
  // WRONG: .cu:[[#@LINE+1]]:{{.*}} error: comparison between pointer and integer
  if (same == 1)
    return;
#endif
}

int main() {
  int *cells;
  cudaMallocManaged(&cells, 6 * sizeof(int));
  for (int i = 0; i < 5; ++i)
    cells[i] = 10 + i;
  void *start = cells;
  k<<<1, 1>>>(start + 0, cells);
  cudaDeviceSynchronize();
}
