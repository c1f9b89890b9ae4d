// The less common atomics, the loads and stores with cache hints, the tests of
// a pointer's space, and the clock.
#include "Inputs/support.h"

struct Cells {
  unsigned short halves[4];
  unsigned wrapped[2];
  int scoped[3];
  long long bits;
  float sum, poisoned;
};

__device__ void hammer(Cells *c) {
  unsigned short *half = &c->halves[threadIdx.x % 3];
  for (unsigned short seen = 0, old;
       (old = atomicCAS(half, seen, seen + 1000)) != seen;)
    seen = old;
  atomicInc_block(&c->wrapped[0], 6);
  atomicDec_system(&c->wrapped[1], 6);
  atomicAdd_block(&c->scoped[0], 2);
  atomicSub_system(&c->scoped[1], 3);
  atomicMax_system(&c->scoped[2], (int)threadIdx.x - 7);
  atomicOr(&c->bits, 1LL << threadIdx.x % 64);
  atomicAdd_system(&c->sum, 0.25f);
  atomicAdd(&c->poisoned, threadIdx.x == 5 ? NAN : 1.0f);
}

__global__ void atomics(Cells *cells) {
  __shared__ Cells shared;
  if (threadIdx.x == 0)
    memset(&shared, 0, sizeof shared);
  __syncthreads();
  hammer(cells);
  hammer(&shared);
  __threadfence_block();
  __syncthreads();
  if (threadIdx.x == 0)
    cells[1] = shared;
}

__global__ void hints(float4 *vectors, short *shorts) {
  __stcg(&vectors[1], __ldcg(&vectors[0]));
  __stcs(&vectors[2], __ldg(&vectors[0]));
  __threadfence_system();
  __stwt(&shorts[1], __ldcv(&shorts[0]));
  __stwb(&shorts[2], __ldca(&shorts[0]));
  __stcg(&shorts[3], __ldcs(&shorts[0]));
  shorts[4] = __ldlu(&shorts[0]) + 1;
}

__device__ int counter;

__global__ void spaces(int *out) {
  __shared__ int shared;
  int own;
  const int *pointers[] = {out, &counter, &shared, &own};
  const int *p = pointers[threadIdx.x];
  out[threadIdx.x] = 100 * __isGlobal(p) + 10 * __isShared(p) + __isLocal(p);
}

__global__ void waitAWhile(long long *elapsed) {
  long long start = clock64();
  while (clock64() - start < 10000)
    __nanosleep(100);
  *elapsed = clock64() - start;
}

int main() {
  Cells *cells = zeros<Cells>(2);
  atomics<<<1, 100>>>(cells);
  for (const Cells &c : download(cells, 2))
    printf("halves %u %u %u %u wrapped %u %u scoped %d %d %d bits %llx sum %g "
           "NaN %d\n",
           c.halves[0], c.halves[1], c.halves[2], c.halves[3], c.wrapped[0],
           c.wrapped[1], c.scoped[0], c.scoped[1], c.scoped[2], c.bits, c.sum,
           std::isnan(c.poisoned));

  float4 *vectors = upload<float4>({{1, 2, 3, 4}, {}, {}});
  short *shorts = upload<short>({-7, 0, 0, 0, 0});
  hints<<<1, 1>>>(vectors, shorts);
  for (float4 v : download(vectors, 3))
    printf("(%g %g %g %g) ", v.x, v.y, v.z, v.w);
  for (short s : download(shorts, 5))
    printf("%d ", s);

  int *answers = zeros<int>(4);
  spaces<<<1, 4>>>(answers);
  printf("\nspaces");
  for (int answer : download(answers, 4))
    printf(" %03d", answer);

  long long *elapsed = zeros<long long>(1);
  waitAWhile<<<1, 1>>>(elapsed);
  printf("\nthe clock advances: %d\n", download(elapsed, 1)[0] >= 10000);
}
