// RUN: %translate --target portable && FileCheck %s < %cl

// CHECK:      out[0] = i + x * c;
// CHECK-NEXT: out[1] = fmax((float)i, 2.0f);
// CHECK-NEXT: out[2] = (bool)x ? 1 : 2;
// CHECK-NEXT: out[3] = convert_int_sat(x);
// CHECK-NEXT: out[4] = 0.1f;
__global__ void casts(float *out, int i, float x, char c) {
  out[0] = i + x * c;
  out[1] = fmaxf(i, 2);
  out[2] = x ? 1 : 2;
  out[3] = (int)x;
  out[4] = 0.1;
}
