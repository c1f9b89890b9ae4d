// Half and bfloat16 math is correctly rounded, for every operand.
// RUN: cuclid run -arch=sm_80 %s | FileCheck %s
// CHECK: half: 0 wrong
// CHECK-NEXT: bfloat16: 0 wrong
#include <cmath>
#include <cstdio>
#include <cuda_bf16.h>

#define FUNCTIONS(F) \
  F(rsqrt, 1 / sqrt(x)) F(exp, exp(x)) F(exp2, exp2(x)) F(exp10, exp10(x)) F(log, log(x)) F(log2, log2(x)) \
  F(log10, log10(x)) F(sin, sin(x)) F(cos, cos(x)) F(tanh, tanh(x))

constexpr int Count = 1 << 16;
__managed__ unsigned short results[10][Count];

template <class Half> __host__ __device__ Half fromBits(unsigned short bits) {
  Half h;
  memcpy(&h, &bits, sizeof bits);
  return h;
}

template <class Half> __global__ void evaluate() {
  int i = blockIdx.x * blockDim.x + threadIdx.x, row = 0;
#define EVALUATE(Name, Exact) ((Half *)results[row++])[i] = h##Name(fromBits<Half>(i));
  FUNCTIONS(EVALUATE)
}

template <class Half> void check(const char *type) {
  evaluate<Half><<<Count / 64, 64>>>();
  int wrong = cudaDeviceSynchronize(), row = 0;
#define COMPARE(Name, Exact) \
  for (int i = 0; i < Count; i++) { \
    double x = (float)fromBits<Half>(i); \
    float want = Half(Exact), got = fromBits<Half>(results[row][i]); \
    if (want != got && (want == want || got == got) && ++wrong < 9) printf("%s(%a): %a, not %a\n", #Name, x, got, want); \
  } \
  row++;
  FUNCTIONS(COMPARE)
  printf("%s: %d wrong\n", type, wrong);
}

int main() {
  check<half>("half");
  check<nv_bfloat16>("bfloat16");
}
