// The fast intrinsics keep their documented bounds, and their odd special
// cases.
#include "Inputs/support.h"

constexpr int Samples = 4096, Rows = 12;

/// The samples run over (-pi, pi).
static float sample(int i) { return (i - Samples / 2 + 0.5f) / 652; }

__global__ void evaluate(const float *in, float *out) {
  int own = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[own], size = fabsf(x), sine, cosine;
  __sincosf(x, &sine, &cosine);
  const float results[Rows] = {
      __sinf(x),       __cosf(x),           sine,
      cosine,          __tanf(x / 4),       __expf(x),
      __exp10f(x / 4), __logf(size),        __log2f(size),
      __log10f(size),  __powf(size, 0.75f), __fdividef(x, 3)};
  memcpy(out + own * Rows, results, sizeof results);
}

__global__ void specialCases(float *values) {
  float two = values[0], huge = values[1], nan = values[2];
  const float results[] = {__fdividef(two, huge), __fdividef(two * huge, huge),
                           __powf(-two, two),     __powf(two - 2, two),
                           __logf(two - 2),       __expf(-huge),
                           __expf(huge),          __saturatef(nan),
                           __saturatef(-two),     __saturatef(two),
                           __saturatef(two / 8),  __saturatef(-(two - 2)),
                           fdividef(huge, huge)};
  memcpy(values, results, sizeof results);
}

int main() {
  std::vector<float> in;
  for (int i = 0; i < Samples; i++)
    in.push_back(sample(i));
  // On a CPU, the second launch calls the vector forms.
  setenv("CUCLID_VECTORS", "always", 0);
  float *out = zeros<float>(2 * Samples * Rows);
  evaluate<<<Samples, 1>>>(upload(in), out);
  evaluate<<<Samples / 32, 32>>>(upload(in), out + Samples * Rows);
  std::vector<float> results = download(out, 2 * Samples * Rows);

  const char *names[Rows] = {
      "sin",   "cos", "sincos's sine", "sincos's cosine", "tan", "exp",
      "exp10", "log", "log2",          "log10",           "pow", "divide"};
  for (int row = 0; row < Rows; row++) {
    int wrong = 0;
    for (int i = 0; i < 2 * Samples; i++) {
      double x = in[i % Samples], size = fabs(x);
      const double wanted[Rows] = {sin(x),       cos(x),          sin(x),
                                   cos(x),       tan(x / 4),      exp(x),
                                   exp10(x / 4), log(size),       log2(size),
                                   log10(size),  pow(size, 0.75), x / 3};
      wrong += !(fabs(results[i * Rows + row] - wanted[row]) <=
                 0x1p-20 * fmax(1, fabs(wanted[row])));
    }
    printf("%s: %d wrong\n", names[row], wrong);
  }

  std::vector<float> values = {2, 0x1.8p127f, NAN};
  values.resize(13);
  float *special = upload(values);
  specialCases<<<1, 1>>>(special);
  for (float value : download(special, values.size()))
    printf(" %g", std::isnan(value) ? NAN : value);
  printf("\n");
}
