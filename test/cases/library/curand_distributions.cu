// Each device generator, far into its sequence, through each distribution. Bits and uniform values are exact; the others
// are printed with few digits, since math functions differ in their last bits.
// FLAGS: -lcurand
#include <curand_kernel.h>

#include <cstdio>

typedef unsigned long long Bits;
const int THREADS = 8;

struct Results {
  Bits exact;
  double rough[6];
  unsigned counts[4];
};

__device__ void mix(Bits &sum, Bits value) { sum = sum * 1000003 + value; }
__device__ void mix(Bits &sum, double value) { mix(sum, (Bits)__double_as_longlong(value)); }

template <class State> __device__ void drawAll(State *state, Results &out) {
  for (int i = 0; i < 3; i++) {
    mix(out.exact, (Bits)curand(state));
    mix(out.exact, (double)curand_uniform(state));
    mix(out.exact, curand_uniform_double(state));
    out.rough[0] += curand_normal(state);
    out.rough[1] += curand_normal_double(state);
  }
  for (int i = 0; i < 3; i++) {
    out.rough[2] += curand_log_normal(state, 0.5f, 0.25f);
    out.rough[3] += curand_log_normal_double(state, 0.5, 0.25);
  }
  const double means[] = {3, 90, 700, 5000};
  for (int i = 0; i < 4; i++) out.counts[i] = curand_poisson(state, means[i]);
  mix(out.exact, (Bits)curand(state));
}

template <class State> __device__ void drawMore(State *, Results &) {}
__device__ void drawMore(curandStateMRG32k3a *state, Results &out) {
  skipahead_subsequence(77, state);
  mix(out.exact, (Bits)curand(state));
}
__device__ void drawMore(curandStatePhilox4_32_10_t *state, Results &out) {
  uint4 bits = curand4(state), counts = curand_poisson4(state, 4), large = curand_poisson4(state, 9000);
  mix(out.exact, (Bits)(bits.x + 3 * bits.y + 5 * bits.z + 7 * bits.w + counts.x + 100 * counts.w + large.z));
  mix(out.exact, (double)curand_uniform4(state).z);
  mix(out.exact, curand_uniform2_double(state).y);
  out.rough[4] += curand_normal4(state).w;
  out.rough[5] += curand_log_normal4(state, 0, 1).y;
}

// It has only 2^51 subsequences.
__device__ bool isMrg(curandStateMRG32k3a *) { return true; }
__device__ bool isMrg(void *) { return false; }

template <class State> __global__ void pseudorandom(Results *all) {
  State state;
  Results out = {};
  curand_init(threadIdx.x * 0x123456789ull, threadIdx.x * 0x1fedcba987654321ull >> (isMrg(&state) ? 14 : 0), ~0ull >> threadIdx.x * 9, &state);
  skipahead(1ull << 40 | threadIdx.x, &state);
  skipahead_sequence(threadIdx.x + 5, &state);
  drawMore(&state, out);
  out.rough[4] += curand_normal2(&state).y;
  out.rough[5] += curand_log_normal2_double(&state, 0, 1).x;
  drawAll(&state, out);
  all[threadIdx.x] = out;
}

template <class State, class Word, class... Scramble> __global__ void quasirandom(Results *all, Word *vectors, Scramble... scramble) {
  State state;
  Results out = {};
  curand_init(vectors + threadIdx.x * 500 * 8 * sizeof(Word), scramble..., threadIdx.x * 100003, &state);
  skipahead(Word(77), &state);
  drawAll(&state, out);
  all[threadIdx.x] = out;
}

static void show(const char *name, const Results *all) {
  cudaDeviceSynchronize();
  Results sum = {};
  for (int t = 0; t < THREADS; t++) {
    sum.exact = sum.exact * 31 + all[t].exact;
    for (int i = 0; i < 6; i++) sum.rough[i] += all[t].rough[i];
    for (int i = 0; i < 4; i++) sum.counts[i] += all[t].counts[i];
  }
  printf("%s: %016llx", name, sum.exact);
  for (double value : sum.rough) printf(" %.3f", value);
  for (unsigned count : sum.counts) printf(" %u", count);
  puts("");
}

template <class Word, int Length> Word *toDevice(Word (*vectors)[Length]) {
  Word *copy;
  cudaMalloc(&copy, 3600 * sizeof *vectors);
  cudaMemcpy(copy, vectors, 3600 * sizeof *vectors, cudaMemcpyHostToDevice);
  return copy;
}

int main() {
  printf("sizes %zu %zu %zu %zu %zu\n", sizeof(curandState), sizeof(curandStatePhilox4_32_10_t), sizeof(curandStateMRG32k3a_t),
         sizeof(curandStateSobol32_t), sizeof(curandStateScrambledSobol64_t));
  Results *all;
  cudaMallocManaged(&all, THREADS * sizeof *all);
  pseudorandom<curandState><<<1, THREADS>>>(all);
  show("XORWOW", all);
  pseudorandom<curandStatePhilox4_32_10_t><<<1, THREADS>>>(all);
  show("Philox", all);
  pseudorandom<curandStateMRG32k3a><<<1, THREADS>>>(all);
  show("MRG32k3a", all);

  curandDirectionVectors32_t *narrow;
  curandDirectionVectors64_t *wide;
  curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  quasirandom<curandStateSobol32><<<1, THREADS>>>(all, toDevice(narrow));
  show("Sobol32", all);
  quasirandom<curandStateScrambledSobol64><<<1, THREADS>>>(all, toDevice(wide), 0x123456789abcdefull);
  show("scrambled Sobol64", all);
}
