// Conversions that OpenCL would make differently, and constants of every kind.
#include "Inputs/record.h"
#include <cfloat>
#include <climits>
#include <cstdint>

#define SUM 1 + 2
#define NEGATIVE -4
#define RATIO (SUM * 0.5f)
#define x0 7
typedef float real;
enum { Low = -1, High = 1 << 20 };
enum Flags : unsigned char { None, All = 255 };
const int Width = 4 * 3;
__device__ constexpr float Weights[] = {0.25f, 0.5f, 1e-40f};
struct Limits { static constexpr long long big = LLONG_MIN; };
template <class T> constexpr T pi = T(3.14159265358979);

__device__ void constants(Record &r, int three) {
  r(SUM * three), r(three - NEGATIVE), r(-NEGATIVE), r(RATIO * 100), r(x0);
  r(Low + High + All), r(Low < 0u), r(Width / three);
  r(Weights[three - 2] * 8 + (Weights[three - 1] > 0));
  static constexpr int steps[2][2] = {{1, 2}, {3}};
  r(Limits::big + three), r(steps[1][three - 3] + steps[1][three - 2]);
  r(pi<real> * 1000 * three), r(INT_MIN / three), r(FLT_MAX > 1e38f * three), r(UINT64_MAX >> three);
  r('\377' + three), r(0x80000000 / three), r(-2147483648 / three), r(1'000ull * 0b11 + 017);
  const char text[8] = "a?\?/\x80";
  r(text[three] + text[4] + text[7] + sizeof text + "xyz"[three - 1]);
}

__device__ void conversions(Record &r, int three) {
  float huge = 1e20f * three, nan = (three - 3) / (three - 3.0f);
  r((int)huge), r((int)-huge), r((unsigned)-huge), r((int)nan), r((long long)huge), r((int)(double)huge);
  int total = three;
  total += huge;
  r(total);
  unsigned char byte = 200;
  byte += 100.5f, r(byte);
  bool flag = 0.5f * three;
  flag += 2, r(flag), r(nan ? 1 : 2), r(!nan), r((bool)(three << 8) + (bool)0.1);
  r((char)(three * 100) + (short)(three << 15)), r((float)16777217 * three - 50331648);
  r(-three / 2u), r(-three % 2), r((unsigned short)-three * (unsigned short)2), r(three ? -1 : 0u);
  r(abs(-three) - 4 < 0), r(min(three, 5u) - 4 > 0), r(__popc(three) - 3 < 0);
}

__device__ void shifts(Record &r, int three) {
  int far = three * 11;
  r(1 << far), r(-8 >> far), r(0xffffffffu >> far), r(1ull << far * 2), r(1ull << far);
  unsigned char narrow = 255;
  narrow <<= three, r(narrow);
  unsigned cells[2] = {5, 6}, *p = cells;
  *p++ <<= far, r(cells[0] + *p);
}

__device__ void extensions(Record &r, int three) {
  r(({ int twice = three * 2; twice + 1; }));
  r((three - 3 ?: 9) + (three ?: 9));
  switch (three) { case 1: r(1); break; default: r(2); }
  asm volatile("" ::: "memory");
  r(__builtin_expect(three, 0));
}

int main() {
  RUN(constants);
  RUN(conversions);
  RUN(shifts);
  RUN(extensions);
}
