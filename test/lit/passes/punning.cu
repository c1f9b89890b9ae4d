// RUN: %translate --target portable && FileCheck %s < %cl

// CHECK: typedef int aliased_int __attribute__((may_alias));
struct Base { int a; };
struct Derived : Base { int b; };

// CHECK-LABEL: __kernel void puns(
// CHECK-NEXT:    __global aliased_int *bits = (__global aliased_int *)real;
// CHECK-NEXT:    __global char *bytes = (__global char *)real;
// CHECK-NEXT:    __global Derived *whole = (__global Derived *)base;
__global__ void puns(float *real, Base *base) {
  int *bits = (int *)real;
  char *bytes = (char *)real;
  Derived *whole = static_cast<Derived *>(base);
  *bits = bytes[4] + whole->b;
}
