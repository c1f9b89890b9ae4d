// Shifts, abs, min, max and the integer intrinsics give the results of NVIDIA's
// GPUs, at the edges and on random bits.
#include "Inputs/support.h"

using u64 = unsigned long long;

// clang-format off
#define OPERATIONS(ROW) \
  ROW(a << n) ROW(a >> n) ROW(sa << n) ROW(sa >> n) ROW(w << n) ROW(w >> n) ROW(sw << n) ROW(sw >> n) \
  ROW(a << b) ROW(sa >> b) ROW(w << b) ROW(sw >> b) \
  ROW(abs(sa | 1)) ROW(llabs(sw | 1)) ROW(min(sa, b)) ROW(max(sw, v)) ROW(umin(sa, sb)) ROW(llmax(w, v)) \
  ROW(__popc(a)) ROW(__popcll(w)) ROW(__clz(a)) ROW(__clzll(w)) ROW(__ffs(a)) ROW(__ffsll(w << n % 64)) \
  ROW(__brev(a)) ROW(__brevll(w)) ROW(__byte_perm(a, b, c)) ROW(__fns(a, b % 32, int(c % 9) - 4)) \
  ROW(__mul24(a, b)) ROW(__umul24(a, b)) ROW(__mulhi(a, b)) ROW(__umulhi(a, b)) \
  ROW(__mul64hi(w, v)) ROW(__umul64hi(w, v)) \
  ROW(__hadd(sa, sb)) ROW(__uhadd(a, b)) ROW(__rhadd(a, b)) ROW(__urhadd(a, b)) \
  ROW(__sad(a, b, c)) ROW(__usad(a, b, c)) \
  ROW(__funnelshift_l(a, b, n)) ROW(__funnelshift_lc(a, b, n)) \
  ROW(__funnelshift_r(a, b, n)) ROW(__funnelshift_rc(a, b, n)) \
  ROW(__dp4a(a, b, c)) ROW(__dp4a(sa, sb, int(c))) \
  ROW(__dp2a_lo(a, b, c)) ROW(__dp2a_lo(sa, sb, int(c))) ROW(__dp2a_hi(a, b, c)) ROW(__dp2a_hi(sa, sb, int(c))) \
  ROW(__dp4a(make_char4(a, b, c, n), make_char4(c, a, b, a), sb)) \
  ROW(__dp2a_hi(make_ushort2(a, b), make_uchar4(c, a, b, n), c)) \
  ROW(__double2hiint(__longlong_as_double(w))) ROW(__double2loint(__longlong_as_double(w))) \
  ROW(__double_as_longlong(__hiloint2double(a, b))) ROW(__float_as_uint(__int_as_float(a)))
// clang-format on

#define NAME(operation) #operation,
const char *const Names[] = {OPERATIONS(NAME)};
constexpr int Rows = sizeof Names / sizeof *Names;

__global__ void evaluate(const uint3 *in, u64 *out) {
  auto [a, b, c] = in[blockIdx.x];
  unsigned n = blockIdx.x % 71;
  int sa = a, sb = b;
  u64 w = (u64)a << 32 | b, v = (u64)b << 32 | c;
  long long sw = w;
  out += blockIdx.x * Rows;
#define EVALUATE(operation) *out++ = operation;
  OPERATIONS(EVALUATE)
}

int main() {
  const unsigned edges[] = {0,   1,        31,         32,         64,
                            256, 0x800000, 0x7fffffff, 0x80000000, 0xffffffff};
  std::vector<uint3> in;
  for (unsigned a : edges)
    for (unsigned b : edges)
      for (unsigned c : edges)
        in.push_back({a, b, c});
  while (in.size() < 3000)
    in.push_back({unsigned(randomBits()), unsigned(randomBits()),
                  unsigned(randomBits())});

  u64 *out = zeros<u64>(in.size() * Rows);
  evaluate<<<in.size(), 1>>>(upload(in), out);
  std::vector<u64> results = download(out, in.size() * Rows);
  for (int row = 0; row < Rows; row++) {
    u64 sum = 0;
    for (size_t i = 0; i < in.size(); i++)
      sum = (sum ^ sum >> 31) * 1000003 + results[i * Rows + row];
    printf("%s: last %llx, checksum %llx\n", Names[row],
           results[(in.size() - 1) * Rows + row], sum);
  }
}
