// What surrounds PTX's instructions: operands of every kind, blocks, labels, and state that outlives a statement.
#include <cstdio>

#define lane "a macro cannot reach the translation"
#define u32 unsigned char

__device__ __forceinline__ unsigned add_cc(unsigned a, unsigned b) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ __forceinline__ unsigned addc_cc(unsigned a, unsigned b) {
  asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

template <int Start, class T> __device__ T field(T x) {
  T out;
  asm("bfe.u32 %0, %1, %2, %3 + 1;" : "=r"(out) : "r"(x), "n"(Start), "n"(2 * Start));
  return out;
}

__device__ void leave_if(bool yes) {
  if (yes) asm volatile("exit;");
}
__device__ int halve_or_leave(int x) {
  leave_if(x % 5 == 4);
  return x / 2;
}

enum Colour { red = 3, green = 9 };

__global__ void evaluate(unsigned (*out)[12]) {
  unsigned i = threadIdx.x, *r = out[i], limbs[3] = {~0u - 3, ~0u - i % 2, i};

  limbs[0] = add_cc(limbs[0], i);
#pragma unroll
  for (int k = 1; k < 3; k++) limbs[k] = addc_cc(limbs[k], 0);
  r[0] = limbs[0] + 3 * limbs[1] + 1000 * limbs[2];

  asm volatile(".reg .pred is_odd; .reg .f32 kept;");
  asm volatile("setp.eq.u32 is_odd, %0, 1; mov.f32 kept, 2.5;" ::"r"(i % 2));
  r[1] = 100;
  asm volatile("@is_odd cvt.rpi.u32.f32 %0, kept;" : "+r"(r[1]));

  asm("{\n"
      "  .reg .u32 n; .reg .pred p; // counts down\n"
      "  mov.u32 n, %1; mov.u32 %0, 0;\n"
      "loop: setp.eq.u32 p, n, 0; @p bra.uni done;\n"
      "  { .reg .u32 n; /* hides the other */ mov.u32 n, 2; add.u32 %0, %0, n; }\n"
      "  add.u32 %0, %0, n; sub.u32 n, n, 1; bra loop;\n"
      "done:\n"
      "}" : "=r"(r[2]) : "r"(blockDim.x));

  r[3] = field<2>(i * 37) + field<1>((int)i);
  int next = 4;
  asm("add.u32 %0, %1, 1;" : "=r"(r[next++]) : "r"(i));
  asm("add.u32 %0, %0, %1;" : "+r"(r[next++]) : "r"(i + 5));

  unsigned *moved;
  asm("add.u64 %0, %1, 24;" : "=l"(moved) : "l"(r));
  *moved = [=] {
    unsigned id;
    asm("mov.u32 %0, %laneid;" : "=r"(id));
    return id + i;
  }();

  unsigned a = i, b = 50;
  asm("{ .reg .b32 %%t; mov.b32 %%t, %0; mov.b32 %0, %1; mov.b32 %1, %%t; }" : "+r"(a), "+r"(b));
  r[7] = 100 * a + b;
  asm volatile("" : "+r"(a)::"memory");
  asm("mul.lo.s32 %0, %1, %2;" : "=r"(r[8]) : "r"((int)green), "n"(-red));
  if (i % 2) asm("mov.u32 %0, 0b101;" : "=r"(r[9]));
  else asm("mov.u32 %0, 0xffU;" : "=r"(r[9]));

  r[10] = 1 + halve_or_leave(i);
  r[11] = __syncthreads_count(1) > 0;
}

int main() {
  unsigned(*d)[12], h[10][12];
  cudaMalloc(&d, sizeof h);
  cudaMemset(d, 0, sizeof h);
  evaluate<<<1, 10>>>(d);
  if (cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost)) return 1;
  for (auto &row : h)
    for (unsigned &v : row) printf(&v == row + 11 ? "%u\n" : "%u ", v);
}
