// RUN: %translate && FileCheck %s --implicit-check-not=untouched < %native_cl
// RUN: FileCheck %s --check-prefix=PORTABLE < %cl
// PORTABLE-NOT: fma
// RUN: rm %native_cl && %translate -fmad=false && not test -e %native_cl

__global__ void untouched(float *p, float a) { p[0] += a * p[1]; }

// CHECK-LABEL: void signs(
// CHECK-NEXT:  #pragma OPENCL FP_CONTRACT OFF
// CHECK-NEXT:  p[0] = fma(a, b, c * d);
// CHECK-NEXT:  p[1] = fma(-a, b, c);
// CHECK-NEXT:  p[2] = fma(a, b, -c);
// CHECK-NEXT:  p[3] = fma(-a, b, p[3]);
// CHECK-NEXT:  p[4] = cuclid_folded(2.0f * 0.1f) + c;
__global__ void signs(float *p, float a, float b, float c, float d) {
  p[0] = a * b + c * d;
  p[1] = c - a * b;
  p[2] = a * b - c;
  p[3] += -(a * b);
  p[4] = 2.0f * 0.1f + c;
}

// CHECK-LABEL: void held(
// CHECK:       float t_factor = p[0];
// CHECK-NEXT:  float t = t_factor * a;
// CHECK-NEXT:  p[0] = 0;
// CHECK-NEXT:  if (n) p[1] = fma(t_factor, a, p[1]);
// CHECK-NEXT:  for {{.*}} p[i] += t;
// CHECK-NEXT:  if (n) t = 1;
// CHECK-NEXT:  p[2] += t;
__global__ void held(float *p, const float a, int n) {
  float t = p[0] * a;
  p[0] = 0;
  if (n) p[1] += t;
  for (int i = 0; i < n; i++) p[i] += t;
  if (n) t = 1;
  p[2] += t;
}

// CHECK-LABEL: void jumps(
// CHECK-NOT:   fma
// CHECK:       p[2] += t;
__global__ void jumps(float *p, int n) {
  float t = 1;
  if (n) goto add;
  t = p[0] * p[1];
add:
  p[2] += t;
}

// CHECK-LABEL: void quotients(
// CHECK:       p[0] = cuclid_quotient_double(a, b) + cuclid_over_constant_double(b, 4);
// CHECK:       int index = n++;
// CHECK-NEXT:  p[index] = cuclid_quotient_double(p[index],
__global__ void quotients(double *p, float a, double b, int n) {
  p[0] = a / b + b / 4;
  p[n++] /= b;
}

// CHECK-LABEL: void sloppy(
// CHECK:       p[0] = cuclid_quotient_float(-1.0f, a);
// CHECK-NEXT:  p[1] *= 0.5f;
// CHECK-NEXT:  p[2] = a * 0.1;
// CHECK-NEXT:  p[3] = fma({{.*}}0.5, (double)
__global__ void sloppy(float *p, float a) {
  p[0] = -1.0 / a;
  p[1] *= 0.5;
  p[2] = a * 0.1;
  p[3] += a * 0.5;
}
