// Concepts, comparisons, designated initialisers, consteval and the library's newer utilities.
// FLAGS: -std=c++20 --expt-relaxed-constexpr
#include "Inputs/record.h"
#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <concepts>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>

struct Version {
  int major, minor;
  float weight;
  auto operator<=>(const Version &) const = default;
};
template <std::integral T> __device__ int kind(T) { return 1; }
__device__ int kind(std::floating_point auto) { return 2; }
consteval int cube(int v) { return v * v * v; }
struct Shape { int rows, columns; };
template <Shape S> __device__ int cells(int i) { return i ? S.rows * S.columns : (&S)->rows; }
struct Stateless {};
struct Compact { [[no_unique_address]] Stateless s; int value; };
enum class Colour { Red = 4, Green };

__device__ void language(Record &r, int three) {
  Version a{.major = 1, .minor = three}, b(1, 3, 0.5f);
  r((a < b) + 2 * (a == b) + 4 * (b >= a) + 8 * ((three <=> 2) > 0));
  r(kind(three) * 10 + kind(1.0f) + cube(4) + cells<Shape{2, 5}>(three) + cells<Shape{7, 1}>(0));
  Compact c{{}, three};
  c.s = {};
  r(c.value + sizeof c);
  auto add = []<class... Ts>(Ts... vs) { return [... vs = vs] { return (vs + ...); }; };
  r(add(three, 4, 5LL)());
  for (int k = 0; int v : {three, 8}) r(v + k++);
  using enum Colour;
  if (three > 0) [[likely]] r(static_cast<int>(Green));
  auto [x, y] = Shape{three, 2};
  r([x] { return x; }() + y);
}

__device__ void library(Record &r, int three) {
  std::array<int, 6> a{};
  std::iota(a.begin(), a.end(), three);
  std::reverse(a.begin() + 1, a.end());
  std::span<int> view(a);
  r(std::accumulate(view.begin() + 1, view.end(), 0) + view.subspan(2, 2).back());
  std::swap(a[0], a[5]);
  r(*std::find_if(a.begin(), a.end(), [](int v) { return v % 7 == 0; }) + std::exchange(a[0], 1));
  r(std::bit_cast<int>(1.0f * three) + std::popcount(0xffu * three) + std::bit_width(100u * three));
  std::optional<int> maybe;
  r(maybe.value_or(-1));
  maybe = three;
  r(*maybe + maybe.has_value());
  constexpr std::string_view text = "cuclid";
  r(text[three] + text.size());
  int p, q;
  std::tie(p, q) = std::pair(three, 9);
  r(std::apply([](int u, int v) { return u * 10 + v; }, std::tuple(p, q)));
}

int main() {
  RUN(language);
  RUN(library);
}
