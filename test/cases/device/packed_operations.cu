// Every intrinsic on packed bytes and halfwords, and those for dynamic programming.
#include "Inputs/table.h"

const int COUNT = 2048;

__device__ unsigned bits(unsigned x) { return x; }

// Half of the words are made of bytes from the ends and the middle of the range.
__device__ unsigned operand(unsigned seed) {
  unsigned random = hash32(seed);
  return seed & 1 ? random : (random & 0x80808080) + (random & 0x01010101) * 0x7f;
}

#define ONE(ROW, Name) ROW(Name##2(a)) ROW(Name##4(a))
#define TWO(ROW, Name) ROW(Name##2(a, b)) ROW(Name##4(a, b))
#define SIGNS(ROW, Name) TWO(ROW, Name##s) TWO(ROW, Name##u)
#define TESTS(ROW, Name) \
  TWO(ROW, Name##eq) TWO(ROW, Name##ne) SIGNS(ROW, Name##lt) SIGNS(ROW, Name##le) SIGNS(ROW, Name##gt) SIGNS(ROW, Name##ge)
#define THREE(ROW, Name) \
  ROW(Name##_s32(a, b, c)) ROW(Name##_u32(a, b, c)) ROW(Name##_s16x2(a, b, c)) ROW(Name##_u16x2(a, b, c)) \
  ROW(Name##_s32_relu(a, b, c)) ROW(Name##_s16x2_relu(a, b, c))
#define DYNAMIC(ROW, Name) \
  ROW(__vi##Name##_s32_relu(a, b)) ROW(__vi##Name##_s16x2_relu(a, b)) THREE(ROW, __vi##Name##3) THREE(ROW, __viadd##Name) \
  ROW(__vib##Name##_s32(a, b, &p)) ROW(p) ROW(__vib##Name##_u32(a, b, &p)) ROW(p) \
  ROW(__vib##Name##_s16x2(a, b, &p, &q)) ROW(2 * p + q) ROW(__vib##Name##_u16x2(a, b, &p, &q)) ROW(2 * p + q)
#define ROWS(ROW) \
  ONE(ROW, __vabs) ONE(ROW, __vabsss) ONE(ROW, __vneg) ONE(ROW, __vnegss) TWO(ROW, __vadd) TWO(ROW, __vaddss) \
  TWO(ROW, __vaddus) TWO(ROW, __vsub) TWO(ROW, __vsubss) TWO(ROW, __vsubus) TWO(ROW, __vhaddu) SIGNS(ROW, __vavg) \
  SIGNS(ROW, __vmax) SIGNS(ROW, __vmin) SIGNS(ROW, __vabsdiff) SIGNS(ROW, __vsad) TESTS(ROW, __vset) TESTS(ROW, __vcmp) \
  DYNAMIC(ROW, max) DYNAMIC(ROW, min)

__global__ void evaluate(unsigned* out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, row = 0;
  unsigned a = operand(i), b = operand(i + COUNT), c = operand(i + 2 * COUNT);
  bool p, q;
  ROWS(STORE_ROW)
}

int main(int argc, char**) {
  verbose = argc > 1;
  const char* names[] = {ROWS(NAME_ROW)};
  size_t size = sizeof names / sizeof *names * COUNT;
  unsigned* results = toDevice(std::vector<unsigned>(size));
  evaluate<<<COUNT / 128, 128>>>(results);
  reportRows("device", names, fromDevice(results, size).data(), COUNT);
}
