// Only the cpu text guards divisions, and only those that can trap.
// RUN: %translate && FileCheck %s < %cpu_cl && FileCheck %s --check-prefix=PORTABLE --implicit-check-not=cuclid_div < %cl
__global__ void k(int *a, char *c, float *f, int n, long wide) {
  // CHECK: a[0] = cuclid_div_int(a[1], n);
  // PORTABLE: a[0] = a[1] / n;
  a[0] = a[1] / n;
  // CHECK: c[0] = {{.*}}cuclid_rem_long(c[0], wide);
  c[0] %= wide;
  // CHECK: a[2] = n / 3;
  a[2] = n / 3;
  // CHECK: f[0] /= n;
  f[0] /= n;
}
