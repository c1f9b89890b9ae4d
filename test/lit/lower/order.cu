// RUN: %translate --target portable && FileCheck %s < %cl

__device__ int pure(int v) { return v * 2; }
__device__ int bump(int *v) { return ++*v; }

// Operands get a variable only where their order can matter.
// CHECK:      out[pure(i)] = pure(i) + bump(&other);
// CHECK-NEXT: int result = bump(&i);
// CHECK-NEXT: out[i] = result;
// CHECK-NEXT: int result_2 = n++;
// CHECK-NEXT: n = result_2;
__global__ void order(int *out, int i, int n) {
  int other = 0;
  out[pure(i)] = pure(i) + bump(&other);
  out[i] = bump(&i);
  n = n++;
}

// A row is chosen before its element, and stays where it is.
// CHECK-LABEL: void rows(
// CHECK:      int index = (*row)++;
// CHECK-NEXT: cells[index][
__device__ int cells[4][4];
__global__ void rows(int *row, int *column) { cells[(*row)++][*column] = 1; }
