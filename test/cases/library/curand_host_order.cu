// The host API gives cuRAND's values in cuRAND's order, on the device and on the host, whatever calls came before.
// FLAGS: -lcurand
#include <curand.h>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

const size_t MOST = 270002;
static bool onHost;
static void *device;

// Exact values go into a checksum. The others are summed, each with its own weight.
template <class T, class Call> void show(const char *name, size_t count, bool exact, Call call) {
  std::vector<T> values(count);
  int status = call(onHost ? values.data() : (T *)device, count);
  if (!onHost && !status) cudaMemcpy(values.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost);
  unsigned long long checksum = 0;
  double sum = 0;
  for (size_t i = 0; i < count; i++) {
    unsigned long long bits = 0;
    memcpy(&bits, &values[i], sizeof(T));
    checksum = checksum * 1000003 + bits;
    sum += values[i] * sin(i + 1.0) / sqrt(count);
  }
  if (status) printf(" %s!%d", name, status);
  else if (exact) printf(" %s=%08llx", name, (checksum ^ checksum >> 32) & 0xffffffff);
  else printf(" %s=%.3f", name, sum);
}

static void drawAll(curandGenerator_t g, size_t count) {
  show<unsigned>("bits", count, true, [&](unsigned *out, size_t n) { return curandGenerate(g, out, n); });
  show<double>("double", count, true, [&](double *out, size_t n) { return curandGenerateUniformDouble(g, out, n); });
  show<float>("normal", count, false, [&](float *out, size_t n) { return curandGenerateNormal(g, out, n, 1, 2); });
  show<double>("lognormal", count, false, [&](double *out, size_t n) { return curandGenerateLogNormalDouble(g, out, n, 0, 0.5); });
  show<unsigned long long>("long", count, true, [&](unsigned long long *out, size_t n) { return curandGenerateLongLong(g, out, n); });
  show<float>("float", count, true, [&](float *out, size_t n) { return curandGenerateUniform(g, out, n); });
  puts("");
}

static void run(curandRngType_t type) {
  curandGenerator_t g;
  printf("generator %d on the %s: %d\n", type, onHost ? "host" : "device",
         onHost ? curandCreateGeneratorHost(&g, type) : curandCreateGenerator(&g, type));
  if (type == CURAND_RNG_PSEUDO_MRG32K3A && onHost) curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_LEGACY);
  drawAll(g, 7);
  drawAll(g, MOST);
  int seeded = curandSetPseudoRandomGeneratorSeed(g, 0x1234567890ull);
  printf("seed %d, dimensions %d\n", seeded, curandSetQuasiRandomGeneratorDimensions(g, 5));
  drawAll(g, 10);
  curandSetGeneratorOffset(g, 3000000001ull);
  drawAll(g, 8190);
  drawAll(g, 7);
  printf("ordering %d, no dimensions %d\n", curandSetGeneratorOrdering(g, CURAND_ORDERING_QUASI_DEFAULT),
         curandSetQuasiRandomGeneratorDimensions(g, 0));
  curandDestroyGenerator(g);
}

int main() {
  cudaMalloc(&device, MOST * sizeof(double));
  for (bool host : {true, false}) {
    onHost = host;
    for (curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A,
                                 CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64})
      run(type);
  }
  curandGenerator_t g;
  printf("no such type %d, no generator %d\n", curandCreateGenerator(&g, curandRngType_t(7)), curandGenerate(nullptr, nullptr, 1));
}
