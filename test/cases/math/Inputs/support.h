// What the device library's tests share: device arrays, inputs and distances.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <vector>

template <class T> T *upload(const std::vector<T> &host) {
  T *device;
  cudaMalloc(&device, host.size() * sizeof(T));
  cudaMemcpy(device, host.data(), host.size() * sizeof(T),
             cudaMemcpyHostToDevice);
  return device;
}

template <class T> T *zeros(size_t count) {
  return upload(std::vector<T>(count));
}

template <class T> std::vector<T> download(const T *device, size_t count) {
  std::vector<T> host(count);
  if (cudaGetLastError() || cudaMemcpy(host.data(), device, count * sizeof(T),
                                       cudaMemcpyDeviceToHost))
    exit(1);
  return host;
}

inline uint64_t randomBits() {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state ^ state >> 29) * 0xbf58476d1ce4e5b9 ^ state >> 32;
}

/// From a mixture of all numbers, and the ranges where functions change method.
template <class T> T randomReal() {
  double unit = (int64_t)randomBits() * 0x1p-63;
  uint64_t bits = randomBits();
  T any;
  memcpy(&any, &bits, sizeof any);
  switch (randomBits() % 9) {
  case 0:
    return std::isnan(any) ? 1 : any;
  case 1:
    return unit;
  case 2:
    return unit * 2;
  case 3:
    return unit * 8;
  case 4:
    return unit * 40;
  case 5:
    return unit * 200;
  case 6:
    return unit * 1100;
  case 7:
    return 1 + ldexp(unit, -int(bits % std::numeric_limits<T>::digits));
  default:
    return ldexp(unit, int(bits % 100) - 30);
  }
}

template <class T> struct Operands {
  T x, y, z;
};

/// Every pair of special values, and then `count` random operands.
template <class T> std::vector<Operands<T>> operands(int count) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> special = {0,
                            0.5,
                            1,
                            1.5,
                            2,
                            3,
                            1 / Limits::epsilon() + 1,
                            Limits::denorm_min(),
                            Limits::min(),
                            Limits::max(),
                            Limits::infinity(),
                            Limits::quiet_NaN()};
  for (int i = special.size(); i--;)
    special.push_back(-special[i]);
  std::vector<Operands<T>> all;
  for (T x : special)
    for (T y : special)
      all.push_back({x, y, special[randomBits() % special.size()]});
  while (count--)
    all.push_back({randomReal<T>(), randomReal<T>(), randomReal<T>()});
  return all;
}

/// How many steps `got` is from `wanted`. The wrong one of the two zeros, and a
/// NaN for a number, are infinitely far.
template <class T> double ulpsApart(T got, T wanted) {
  if (std::isnan(got) || std::isnan(wanted))
    return std::isnan(got) && std::isnan(wanted) ? 0 : INFINITY;
  if (got == wanted)
    return std::signbit(got) == std::signbit(wanted) ? 0 : INFINITY;
  auto rank = [](T x) {
    T size = std::fabs(x);
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof size);
    return copysignl(bits, x);
  };
  return fabsl(rank(got) - rank(wanted));
}

/// Prints a row's verdict, from the worst of its results.
template <class T> class Verdict {
public:
  void add(Operands<T> in, T got, T wanted, double error) {
    if (error > worst)
      worst = error, where = in, this->got = got, this->wanted = wanted;
  }

  void print(const char *name, int bound) const {
    printf("%s %s: ", sizeof(T) == 4 ? "float" : "double", name);
    if (worst <= bound)
      printf("ok\n");
    else
      printf("off by %g at (%a, %a, %a): %a, not %a\n", worst, where.x, where.y,
             where.z, got, wanted);
  }

private:
  double worst = 0;
  Operands<T> where{};
  T got{}, wanted{};
};
