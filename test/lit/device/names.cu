// Library calls read as they would in a hand-written kernel.
// RUN: %translate
// RUN: FileCheck %s --check-prefixes=CHECK,PRECISE < %cl
// RUN: not grep double %cl
// RUN: %translate --use_fast_math
// RUN: FileCheck %s --check-prefixes=CHECK,FAST < %cl

// CHECK-LABEL: void calls(
__global__ void calls(float *x, int *n) {
  // PRECISE: x[0] = sin(x[1]) + exp(x[2]);
  // FAST: x[0] = cuclid_fast_sin(x[1]) + cuclid_fast_exp(x[2]);
  x[0] = sinf(x[1]) + std::exp(x[2]);
  // CHECK: x[1] = fmax(rsqrt(x[0]), fabs(x[2]));
  x[1] = max(rsqrtf(x[0]), abs(x[2]));
  // CHECK: atomic_add(n, popcount(as_int(x[0])));
  atomicAdd(n, __popc(__float_as_int(x[0])));
  // CHECK: cuclid_atomic_add_float_global(x, 1.0f);
  atomicAdd(x, 1.0f);
}

// These compute in float all the way.
// CHECK-LABEL: void singlePrecision(
__global__ void singlePrecision(float *x) {
  *x = erfinvf(*x) + erfcinvf(*x) + erfcxf(*x) + erfcf(*x) + normcdff(*x) +
       normcdfinvf(*x) + sinpif(*x) + rcbrtf(*x) + rnorm3df(*x, 1, 2) +
       jnf(3, *x) + ynf(3, *x) + cyl_bessel_i1f(*x) + __frsqrt_rn(*x) +
       __fmaf_rd(*x, 1, 2) + scalblnf(*x, 2) + llroundf(*x);
}
