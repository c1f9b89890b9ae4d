// RUN: %translate --target portable && FileCheck %s --implicit-check-not=inactive < %cl

// CHECK:      // Cells in a row.
// CHECK-NEXT: #define WIDTH 0x10
// CHECK-NEXT: #define AREA (WIDTH * WIDTH)
// CHECK:      typedef float real;

// Cells in a row.
#define WIDTH 0x10
constexpr int AREA = WIDTH * WIDTH;
#define AT(x, y) ((y) * WIDTH + (x))
typedef float real;

// CHECK:      // A weighted cell.
// CHECK-NEXT: typedef struct {
// CHECK-NEXT:   real weight; // never negative

// A weighted cell.
struct Cell {
  real weight; // never negative
};

// CHECK:      /* Sums a column. */
// CHECK-NEXT: __kernel void column_4(__global const Cell *cells, __global real *out) {
// CHECK-NEXT:   const int Step = 4;
// CHECK-NEXT:   real sum = 1e-3f, scale = .5f; // start above zero
// CHECK-EMPTY:
// CHECK-NEXT:   // Top to bottom.
// CHECK-NEXT: #pragma unroll 2
// CHECK-NEXT:   for (int y = 0; y < AREA; y += Step) { // some rows
// CHECK-NEXT:     sum += (cells[y * WIDTH + threadIdx.x].weight * scale) / 1000L;
// CHECK-NEXT:   }
// CHECK-NEXT:   do {
// CHECK-NEXT:     sum /= 2;
// CHECK-NEXT:   } while (sum > 1);

/* Sums a column. */
template <int Step> __global__ void column(const Cell *cells, real *out) {
  real sum = 1e-3f, scale = .5f; // start above zero

  // Top to bottom.
#pragma unroll 2
  for (int y = 0; y < AREA; y += Step) { // some rows
    sum += (cells[AT(threadIdx.x, y)].weight * scale) / 1'000LL;
  }
#if 0
  // inactive
  sum = 0;
#endif
  do sum /= 2; while (sum > 1);
  *out = sum;
}
template __global__ void column<4>(const Cell *, real *);
