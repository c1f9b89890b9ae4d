// Level 1, real and complex: negative and zero increments, rotations, extreme norms, mixed types, managed memory.
// FLAGS: -lcublas
#include "blas_pool.h"

static void magnitudes() {
  int most, least;
  Real value;
  PICK(Icamax, Izamax)(h, 300, ca, 3, &most);
  PICK(Icamin, Izamin)(h, 300, ca, 3, &least);
  PICK(Scasum, Dzasum)(h, 300, ca, 3, &value);
  printf("complex: max at %d, min at %d, sum %g", most, least, value);
  PICK(Scnrm2, Dznrm2)(h, 300, ca, 3, &value);
  printf(", norm %.3f\n", value);
  PICK(Isamin, Idamin)(h, 2000, a, 1, &least);
  PICK(Isamax, Idamax)(h, 5, a, -1, &most);
  S(asum)(h, 5, a, -1, &value);
  printf("min at %d; backwards: max at %d, sum %g\n", least, most, value);

  for (Real scale : {Real(1e30), Real(1e-30)}) {
    Real sides[] = {3 * scale, 0, -4 * scale};
    cublasSetVector(3, sizeof(Real), sides, 1, a, 2);
    S(nrm2)(h, 3, a, 2, &value);
    printf("norm %.4g\n", value);
  }
  reset();

  const int n = 3000001;
  std::vector<Real> values(n, 1);
  values[2500000] = values[2999999] = -2;
  Real *large;
  cudaMalloc(&large, n * sizeof(Real));
  cublasSetVector(n, sizeof(Real), values.data(), 1, large, 1);
  int64_t wide;
  PICK(Isamax_64, Idamax_64)(h, n, large, 1, &wide);
  S(asum)(h, n, large, 1, &value);
  printf("long vector: max at %ld, sum %.0f\n", (long)wide, value);
}

static void rotations() {
  SHOW(S(rot)(h, 30, a, 2, b, -1, &two, &minus));
  SHOW(C(rot)(h, 30, ca, 1, cb, 3, &two, &cminus));
  SHOW(PICK(Csrot, Zdrot)(h, 30, ca, 1, cb, 3, &two, &minus));
  for (Real flag : {-2, -1, 0, 1}) {
    Real param[] = {flag, 2, 3, 4, 5};
    SHOW(S(rotm)(h, 30, a, 1, b, 2, param));
  }
  const Real pairs[][2] = {{3, 4}, {-4, 3}, {0, 0}, {0, -2}, {5, 0}};
  for (auto &pair : pairs) {
    Real x = pair[0], y = pair[1], cosine, sine;
    S(rotg)(h, &x, &y, &cosine, &sine);
    printf("rotg %.4f %.4f %.4f %.4f", x, y, cosine, sine + 0);
    Complex cx = {pair[0], 2 * pair[0]}, cy = {pair[1], -1}, csine;
    C(rotg)(h, &cx, &cy, &cosine, &csine);
    printf(", complex %.4f %.4f %.4f %.4f %.4f\n", cx.x, cx.y, cosine, csine.x + 0, csine.y + 0);
  }
  const Real inputs[][4] = {{2, 3, 5, 1}, {2, 3, 1, 5}, {2, 3, 4, 0}, {-1, 3, 1, 1}, {4e9, 3, 5, 1}, {2, 3e-9, 1e-6, 7}};
  for (auto &in : inputs) {
    Real d1 = in[0], d2 = in[1], x1 = in[2], param[5] = {9, 9, 9, 9, 9};
    S(rotmg)(h, &d1, &d2, &x1, &in[3], param);
    printf("rotmg %.4g %.4g %.4g: %g %.4g %.4g %.4g %.4g\n", d1, d2, x1, param[0], param[1], param[2], param[3], param[4]);
  }
}

static void mixedTypes() {
  __half values[64], *x, dot;
  for (int i = 0; i < 64; i++) values[i] = __float2half(float(i % 7) - 3);
  cudaMalloc(&x, sizeof values);
  cudaMemcpy(x, values, sizeof values, cudaMemcpyDefault);
  const cudaDataType f16 = CUDA_R_16F, f32 = CUDA_R_32F;
  const float three = 3;
  int status = cublasAxpyEx(h, 32, &three, f32, x, f16, 1, x + 32, f16, 1, f32);
  status |= cublasScalEx(h, 8, &three, f32, x, f16, 2, f32);
  status |= cublasDotEx(h, 32, x, f16, 1, x + 32, f16, 1, &dot, f16, f32);
  printf("half: %d, dot %g", status, __half2float(dot));
  status = cublasNrm2Ex(h, 64, x, f16, 1, &dot, f16, f32);
  printf(", %d, norm %.1f\n", status, __half2float(dot));
}

static void updates() {
  SHOW(S(axpy)(h, 40, &two, a, -2, b, 3));
  SHOW(S(axpy)(h, 40, &two, a, 0, b, -1));
  SHOW(S(axpy)(h, 40, &zero, nans, 1, b, 1));
  SHOW(C(axpy)(h, 40, &ctwo, ca, 1, cb, 2));
  SHOW(S(scal)(h, 40, &minus, a, 2));
  SHOW(S(scal)(h, 40, &minus, a, -1));
  SHOW(S(scal)(h, 40, &zero, nans, 1));
  SHOW(PICK(Csscal, Zdscal)(h, 40, &two, ca, 2));
  SHOW(S(copy)(h, 40, a, -1, b, 2));
  SHOW(S(copy)(h, 40, a, 0, b, 1));
  SHOW(S(swap)(h, 40, a, 3, b, -2));
  SHOW(S(axpy)(h, -1, &two, a, 1, b, 1));
  Complex dot;
  C(dotc)(h, 50, ca, 2, cb, -1, &dot);
  printf("dotc %g %g\n", dot.x, dot.y);
  C(dotu)(h, 50, ca, 2, cb, 1, &dot);
  printf("dotu %g %g\n", dot.x, dot.y);

  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  SHOW(S(scal)(h, 40, units, a, 1));
  SHOW(S(dot)(h, 0, a, 1, b, 1, nans));
  SHOW(S(dot)(h, 40, a, 1, b, 1, nans));
  SHOW(S(asum)(h, 40, a, 1, nans));
  SHOW(S(rot)(h, 30, a, 1, b, 1, c, units));
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
}

int main() {
  setUp();
  magnitudes();
  rotations();
  mixedTypes();
  updates();
  puts("managed:");
  setUp(true);
  updates();
}
