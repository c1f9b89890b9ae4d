// Each target keeps its own branch of a library function.
// RUN: %translate
// RUN: FileCheck %s --check-prefix=PLAIN --implicit-check-not=ptx --implicit-check-not=half_native < %cl
// RUN: FileCheck %s --check-prefix=NATIVE --implicit-check-not=F16_decode --implicit-check-not=untouched < %native_cl
// The exported text finds its optional helpers.
// RUN: clang -x cl -cl-std=CL1.2 -fsyntax-only %cl
#include <cuda_bf16.h>

// PLAIN:  return float2half(
// NATIVE: #include "cuclid/half_native.cl"
// NATIVE: cuclid_ptx_half_add_f16(a.x, b.x)
__global__ void add(half *x) { x[0] = __hadd(x[1], x[2]); }

// Older GPUs lack this instruction, so the native text has both.
// NATIVE:      if (cuclid_has_ptx(800))
// NATIVE-SAME: cuclid_ptx_half_from_float_bf16(x)
// NATIVE-NEXT: BF16_nearest(x)
__global__ void narrow(nv_bfloat16 *out, float x) { *out = x; }

// PLAIN: void untouched(
__global__ void untouched(half *x) { x[0] = x[1]; }
