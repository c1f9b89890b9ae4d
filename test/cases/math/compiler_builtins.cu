// The compiler's built-ins, and the standard library's functions over them.
// FLAGS: -std=c++20 --expt-relaxed-constexpr
#include "Inputs/support.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

constexpr int Count = 14;

__host__ __device__ void evaluate(unsigned bits, float x, const char *text,
                                  long long *out) {
  unsigned long long wide = (unsigned long long)bits << 20;
  std::array<int, 4> items = {1, 2, 3, int(bits)};
  std::copy_backward(items.begin(), items.end() - 1, items.end());
  const long long results[Count] = {std::popcount(bits),
                                    std::countl_zero(wide),
                                    std::countr_zero(bits),
                                    std::countr_zero(wide),
                                    __builtin_ffs(bits),
                                    __builtin_parityll(wide),
                                    __builtin_bswap16(bits),
                                    __builtin_bswap32(bits),
                                    (long long)__builtin_bswap64(wide),
                                    std::fpclassify(x) == FP_SUBNORMAL,
                                    std::fpclassify(double(x)) == FP_NORMAL,
                                    items[3],
                                    (long long)std::string_view(text).size(),
                                    std::string_view(text) <
                                        std::string_view(text + 1)};
  memcpy(out, results, sizeof results);
}

__global__ void onDevice(unsigned bits, float x, const char *text,
                         long long *out) {
  evaluate(bits, x, text, out);
}

int main() {
  std::vector<char> text = {'a', 'b', 'c', 0};
  long long *out = zeros<long long>(Count), wanted[Count];
  onDevice<<<1, 1>>>(0x12345678, 1e-40f, upload(text), out);
  evaluate(0x12345678, 1e-40f, text.data(), wanted);
  std::vector<long long> results = download(out, Count);
  for (int i = 0; i < Count; i++)
    printf("%llx%s\n", results[i],
           results[i] == wanted[i] ? "" : " differs from the host's");
}
