// RUN: %translate --target portable && FileCheck %s < %cl

// CHECK-LABEL: static int add_to_int(cuclid_ptr p, int value) {
// CHECK-NEXT:    if (cuclid_is_local(p)) return *(__local aliased_int *)cuclid_local(p) += value;

// Only the pointer that really varies is tagged.
// CHECK-LABEL: __kernel void chosen(__global int *data, int fits) {
// CHECK:         cuclid_ptr work = fits ? cuclid_tag_local(tile) : cuclid_tag_global(data);
// CHECK-NEXT:    add_to_int(work + threadIdx.x * 4L, 1);
// CHECK-NEXT:    data[0] = tile[0];
__global__ void chosen(int *data, int fits) {
  __shared__ int tile[32];
  int *work = fits ? tile : data;
  work[threadIdx.x] += 1;
  data[0] = tile[0];
}

// Pointers in memory are global, unless this very kernel puts another kind there.
// CHECK-LABEL: __kernel void loads(
// CHECK:         rows[0][0] = 1;
__global__ void loads(int **rows) { rows[0][0] = 1; }

// CHECK-LABEL: __kernel void stores(
// CHECK:         rows[1] = cuclid_tag_private(&own);
// CHECK-NEXT:    store_int(rows[0], 1);
__global__ void stores(int **rows) {
  int own;
  rows[1] = &own;
  rows[0][0] = 1;
}
