// Half and bfloat16 math is within one unit of the last place; shuffles, cache hints and atomics move the right bits.
// FLAGS: -arch=sm_80
#include <cuda_bf16.h>
#include <cmath>
#include "Inputs/table.h"

const int COUNT = 65536 / 7;

#define FUNCTIONS(F) \
  F(rsqrt, 1 / sqrt(x)) F(exp, exp(x)) F(exp2, exp2(x)) F(exp10, pow(10, x)) F(log, log(x)) F(log2, log2(x)) \
  F(log10, log10(x)) F(sin, sin(x)) F(cos, cos(x)) F(tanh, tanh(x))

template <class Half> __host__ __device__ Half operand(int i) {
  Half h;
  *(unsigned short*)&h = 7 * i;
  return h;
}

template <class Half, class Pair> __global__ void math(Half* out) {
  int i = blockIdx.x, row = 0;
  Half a = operand<Half>(i);
#define EVALUATE(Name, Exact) out[row++ * COUNT + i] = i % 2 ? h##Name(a) : h2##Name(Pair(-a, a)).y;
  FUNCTIONS(EVALUATE)
}

template <class Half, class Pair> __global__ void share(Half* singles, Pair* pairs) {
  __shared__ Half counts[2];
  __shared__ Pair pair;
  int i = threadIdx.x;
  if (i == 0) counts[0] = counts[1] = 0, pair = Pair(0, 0);
  __syncthreads();
  Half one = 1, mine = i % 32;
  atomicAdd(&counts[i % 3 == 0], one);
  atomicAdd(&pair, Pair(one, -one));
  atomicAdd(&singles[i % 2], Half(i % 4));
  atomicAdd(&pairs[0], Pair(one, Half(0.5f)));
  __syncthreads();
  Half next = __shfl_down_sync(~0u, mine, 2), third = __shfl_sync(~0u, mine, 3, 8);
  Pair across = __shfl_xor_sync(~0u, Pair(mine, -mine), 5), before = __shfl_up_sync(~0u, across, 1);
  if (i != 41) return;
  singles[2] = counts[0], singles[3] = counts[1];
  __stcg(&singles[4], next), __stwt(&singles[5], third);
  __stcs(&pairs[1], pair), __stwb(&pairs[2], across), __stcg(&pairs[3], before);
  singles[6] = __ldcg(&singles[4]) + __ldcv(&singles[5]) + __ldg(&singles[7]);
  pairs[4] = __ldcg(&pairs[3]);
}

template <class Half, class Pair> void test(const char* type, double largestAngle) {
  Half* results = toDevice(std::vector<Half>(10 * COUNT));
  math<Half, Pair><<<COUNT, 1>>>(results);
  std::vector<Half> got = fromDevice(results, 10 * COUNT);
  int row = 0;
#define COMPARE(Name, Exact) { \
    int wrong = 0; \
    for (int i = 0; i < COUNT; i++) { \
      double x = (float)operand<Half>(i); \
      Half want = Exact, have = got[row * COUNT + i]; \
      if (fabs(x) > largestAngle && (row == 7 || row == 8)) continue; \
      wrong += __hisnan(want) ? !__hisnan(have) : abs(*(short*)&want - *(short*)&have) > 1; \
    } \
    printf("%s %s: %d wrong\n", type, #Name, wrong), row++; }
  FUNCTIONS(COMPARE)

  Half* singles = toDevice(std::vector<Half>(8, Half(2)));
  Pair* pairs = toDevice(std::vector<Pair>(5, Pair(1, 2)));
  share<<<1, 64>>>(singles, pairs);
  for (Half h : fromDevice(singles, 8)) printf("%g ", (float)h);
  for (Pair p : fromDevice(pairs, 5)) printf("(%g, %g) ", (float)p.x, (float)p.y);
  puts("");
}

int main() {
  test<half, half2>("half", 65504);
  test<nv_bfloat16, nv_bfloat162>("bfloat16", 1);
}
