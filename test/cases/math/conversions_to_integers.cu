// NaNs and numbers out of range become the integers that NVIDIA's GPUs give.
#include "Inputs/support.h"

#define MODES(name) name##_rn(x), name##_rz(x), name##_ru(x), name##_rd(x)
#define CASTS                                                                  \
  (bool)x, (signed char)x, (unsigned char)x, (short)x, (unsigned short)x,      \
      (int)x, (unsigned)x, (long long)x, (unsigned long long)x

constexpr int Columns = 9 + 16 + 2;

template <class... Values>
__device__ void store(long long *out, Values... values) {
  ((*out++ = values), ...);
}

__global__ void convert(const float *in, long long *out) {
  float x = in[threadIdx.x];
  store(out + threadIdx.x * Columns, CASTS, MODES(__float2int),
        MODES(__float2uint), MODES(__float2ll), MODES(__float2ull), lrintf(x),
        llroundf(x));
}

__global__ void convert(const double *in, long long *out) {
  double x = in[threadIdx.x];
  store(out + threadIdx.x * Columns, CASTS, MODES(__double2int),
        MODES(__double2uint), MODES(__double2ll), MODES(__double2ull), lrint(x),
        llround(x));
}

template <class T> void show(const char *type) {
  std::vector<T> in = {0.5,    2.5,    200.75, 300,    40000,    70000,
                       0x1p31, 0x1p32, 0x1p63, 0x1p64, INFINITY, NAN};
  for (int i = in.size(); i--;)
    in.push_back(-in[i]);
  long long *out = zeros<long long>(in.size() * Columns);
  convert<<<1, in.size()>>>(upload(in), out);
  std::vector<long long> results = download(out, in.size() * Columns);
  for (size_t i = 0; i < in.size(); i++) {
    printf("%s %g:", type, in[i]);
    for (int column = 0; column < Columns; column++)
      printf(" %llx", results[i * Columns + column]);
    printf("\n");
  }
}

int main() {
  show<float>("float");
  show<double>("double");
}
