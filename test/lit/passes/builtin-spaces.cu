// RUN: %translate --target portable && FileCheck %s < %cl
// RUN: (! { %translate -DOWN; }) 2>&1 | FileCheck %s --check-prefix=OWN

// CHECK:      {{[a-z_]+}}_local(&total, 1.0f);
// CHECK-NEXT: {{[a-z_]+}}_global(out, total);
__global__ void atomics(float *out) {
  __shared__ float total;
  atomicAdd(&total, 1.0f);
  atomicAdd(out, total);
#ifdef OWN
  int own = 0;
  // OWN: input.cu:[[#@LINE+1]]:3: error: an atomic operation needs global or shared memory
  atomicAdd(&own, 1);
#endif
}
