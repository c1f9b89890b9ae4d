// Poisson values from the host API, which builds a table for a small mean and rounds normal values for a large one, and
// from the same tables in a kernel.
// FLAGS: -lcurand
#include <curand_kernel.h>

#include <cstdio>
#include <vector>

// Rounding a normal value can turn on its last bit, so fewer of those are drawn.
static int countFor(double mean) { return mean < 2000 ? 20001 : 101; }

static void show(const unsigned *values, int count) {
  unsigned sum = 0;
  for (int i = 0; i < count; i++) sum = sum * 1000003 + values[i];
  printf(" %u/%08x", values[0], sum);
}

__global__ void draw(curandDiscreteDistribution_t table, unsigned *out) {
  curandState xorwow;
  curandStatePhilox4_32_10_t philox;
  curand_init(3, threadIdx.x, 0, &xorwow);
  curand_init(3, threadIdx.x, 0, &philox);
  uint4 four = curand_discrete4(&philox, table);
  out[threadIdx.x] = curand_discrete(&xorwow, table) + 3 * four.x + 5 * four.w;
}

int main() {
  const double means[] = {0.001, 0.5, 4, 30, 100.5, 800, 1999, 2000, 300000};
  unsigned *out;
  cudaMallocManaged(&out, 20001 * sizeof *out);
  std::vector<unsigned> host(20001);
  for (bool onHost : {true, false})
    for (curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
      curandGenerator_t g;
      onHost ? curandCreateGeneratorHost(&g, type) : curandCreateGenerator(&g, type);
      unsigned *values = onHost ? host.data() : out;
      for (double mean : means) {
        curandGeneratePoisson(g, values, countFor(mean), mean);
        cudaDeviceSynchronize();
        show(values, countFor(mean));
      }
      printf(", bad means %d %d\n", curandGeneratePoisson(g, values, 1, 0), curandGeneratePoisson(g, values, 1, 400001));
      curandDestroyGenerator(g);
    }

  for (double mean : means) {
    curandDiscreteDistribution_t table;
    curandCreatePoissonDistribution(mean, &table);
    draw<<<1, 64>>>(table, out);
    cudaDeviceSynchronize();
    show(out, 64);
    curandDestroyDistribution(table);
  }
  puts("");
}
