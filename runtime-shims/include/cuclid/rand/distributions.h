// The distributions of cuRAND's device API. Each takes as many bits from its
// generator as CUDA's does, and makes the same value of them.
#ifndef CUCLID_RAND_DISTRIBUTIONS_H
#define CUCLID_RAND_DISTRIBUTIONS_H

#include "../device/error_functions.h"
#include "states.h"

#include <string.h>

// Uniform values, and pairs of normal ones, of the pseudorandom generators.

#define __CUCLID_FROM_BITS(State)                                              \
  __CUCLID_RAND float curand_uniform(State *state) {                           \
    return __cuclid_rand::unit_float(curand(state));                           \
  }                                                                            \
  __CUCLID_RAND float2 curand_normal2(State *state) {                          \
    float unit = curand_uniform(state);                                        \
    return __cuclid_rand::normal_floats(                                       \
        unit, __cuclid_rand::angle_float(curand(state)));                      \
  }
__CUCLID_FROM_BITS(curandStateXORWOW_t)
__CUCLID_FROM_BITS(curandStatePhilox4_32_10_t)

__CUCLID_RAND double curand_uniform_double(curandStateXORWOW_t *state) {
  unsigned first = curand(state);
  return __cuclid_rand::unit_double_of_two(first, curand(state));
}

__CUCLID_RAND double2 curand_normal2_double(curandStateXORWOW_t *state) {
  double unit = curand_uniform_double(state);
  return __cuclid_rand::normal_doubles(unit, curand_uniform_double(state));
}

__CUCLID_RAND double curand_uniform_double(curandStatePhilox4_32_10_t *state) {
  return __cuclid_rand::unit_double_of_32(curand(state));
}

__CUCLID_RAND double2
curand_uniform2_double(curandStatePhilox4_32_10_t *state) {
  uint4 bits = curand4(state);
  return make_double2(__cuclid_rand::unit_double_of_two(bits.x, bits.y),
                      __cuclid_rand::unit_double_of_two(bits.z, bits.w));
}

__CUCLID_RAND double2 curand_normal2_double(curandStatePhilox4_32_10_t *state) {
  double2 units = curand_uniform2_double(state);
  return __cuclid_rand::normal_doubles(units.x, units.y);
}

__CUCLID_RAND double curand_uniform_double(curandStateMRG32k3a_t *state) {
  return __cuclid_rand::mrg_unit(__cuclid_rand::mrg_next(state->s1, state->s2));
}

__CUCLID_RAND float curand_uniform(curandStateMRG32k3a_t *state) {
  return float(curand_uniform_double(state));
}

__CUCLID_RAND float2 curand_normal2(curandStateMRG32k3a_t *state) {
  unsigned first = __cuclid_rand::mrg_next(state->s1, state->s2);
  return __cuclid_rand::mrg_normal_floats(
      first, __cuclid_rand::mrg_next(state->s1, state->s2));
}

__CUCLID_RAND double2 curand_normal2_double(curandStateMRG32k3a_t *state) {
  double unit = curand_uniform_double(state);
  return __cuclid_rand::normal_doubles(unit, curand_uniform_double(state));
}

namespace __cuclid_rand {

/// What a state's spare value is.
enum { NO_SPARE, SPARE_NORMAL, SPARE_LOG_NORMAL };

/// A spare value goes into a state, and comes out, bit for bit.
template <class To, class From> __CUCLID_RAND To same_bits(From value) {
  To result;
  memcpy(&result, &value, sizeof result);
  return result;
}

template <class T> __CUCLID_RAND T log_normal(T normal, T mean, T stddev) {
  return exp(fma(stddev, normal, mean));
}

template <class Pair, class T>
__CUCLID_RAND Pair log_normals(Pair pair, T mean, T stddev) {
  pair.x = log_normal(pair.x, mean, stddev);
  pair.y = log_normal(pair.y, mean, stddev);
  return pair;
}

template <class Four, class Pair>
__CUCLID_RAND Four join(Pair first, Pair second) {
  return {first.x, first.y, second.x, second.y};
}

/// The normal value that has this share of the distribution below it.
__CUCLID_RAND float quantile_float(unsigned bits) {
  unsigned tail = unsigned(fold(bits, 32));
  return (tail == bits ? -1.4142135f : 1.4142135f) *
         erfcinv(2 * unit_float(tail));
}

__CUCLID_RAND double quantile_double(unsigned long bits, int width) {
  unsigned long tail = fold(bits, width);
  return (tail == bits ? -M_SQRT2 : M_SQRT2) *
         erfcinv(2 * unit_double(tail, width));
}

} // namespace __cuclid_rand

/// The body of a function that gives one value of a pair and keeps the other.
#define __CUCLID_ONE_OF_PAIR(T, Suffix, Kind, Pair)                            \
  if (state->boxmuller_flag##Suffix == __cuclid_rand::Kind) {                  \
    state->boxmuller_flag##Suffix = __cuclid_rand::NO_SPARE;                   \
    return __cuclid_rand::same_bits<T>(state->boxmuller_extra##Suffix);        \
  }                                                                            \
  auto pair = Pair;                                                            \
  state->boxmuller_flag##Suffix = __cuclid_rand::Kind;                         \
  state->boxmuller_extra##Suffix =                                             \
      __cuclid_rand::same_bits<decltype(state->boxmuller_extra##Suffix)>(      \
          pair.y);                                                             \
  return pair.x

#define __CUCLID_FROM_PAIRS(State, T, Suffix)                                  \
  __CUCLID_RAND T curand_normal##Suffix(State *state) {                        \
    __CUCLID_ONE_OF_PAIR(T, Suffix, SPARE_NORMAL,                              \
                         curand_normal2##Suffix(state));                       \
  }                                                                            \
  __CUCLID_RAND T##2 curand_log_normal2##Suffix(State *state, T mean,          \
                                                T stddev) {                    \
    return __cuclid_rand::log_normals(curand_normal2##Suffix(state), mean,     \
                                      stddev);                                 \
  }                                                                            \
  __CUCLID_RAND T curand_log_normal##Suffix(State *state, T mean, T stddev) {  \
    __CUCLID_ONE_OF_PAIR(T, Suffix, SPARE_LOG_NORMAL,                          \
                         curand_log_normal2##Suffix(state, mean, stddev));     \
  }
__CUCLID_FROM_PAIRS(curandStateXORWOW_t, float, )
__CUCLID_FROM_PAIRS(curandStateXORWOW_t, double, _double)
__CUCLID_FROM_PAIRS(curandStatePhilox4_32_10_t, float, )
__CUCLID_FROM_PAIRS(curandStatePhilox4_32_10_t, double, _double)
__CUCLID_FROM_PAIRS(curandStateMRG32k3a_t, float, )
__CUCLID_FROM_PAIRS(curandStateMRG32k3a_t, double, _double)

// Philox gives four values at a time.

__CUCLID_RAND float4 curand_uniform4(curandStatePhilox4_32_10_t *state) {
  using __cuclid_rand::unit_float;
  uint4 bits = curand4(state);
  return make_float4(unit_float(bits.x), unit_float(bits.y), unit_float(bits.z),
                     unit_float(bits.w));
}

__CUCLID_RAND float4 curand_normal4(curandStatePhilox4_32_10_t *state) {
  using namespace __cuclid_rand;
  uint4 bits = curand4(state);
  return join<float4>(normal_floats(unit_float(bits.x), angle_float(bits.y)),
                      normal_floats(unit_float(bits.z), angle_float(bits.w)));
}

__CUCLID_RAND double4
curand_uniform4_double(curandStatePhilox4_32_10_t *state) {
  double2 first = curand_uniform2_double(state);
  return __cuclid_rand::join<double4>(first, curand_uniform2_double(state));
}

__CUCLID_RAND double4 curand_normal4_double(curandStatePhilox4_32_10_t *state) {
  double2 first = curand_normal2_double(state);
  return __cuclid_rand::join<double4>(first, curand_normal2_double(state));
}

#define __CUCLID_LOG_NORMAL4(T, Suffix)                                        \
  __CUCLID_RAND T##4 curand_log_normal4##Suffix(                               \
      curandStatePhilox4_32_10_t *state, T mean, T stddev) {                   \
    T##4 four = curand_normal4##Suffix(state);                                 \
    return __cuclid_rand::join<T##4>(                                          \
        __cuclid_rand::log_normals(T##2 {four.x, four.y}, mean, stddev),       \
        __cuclid_rand::log_normals(T##2 {four.z, four.w}, mean, stddev));      \
  }
__CUCLID_LOG_NORMAL4(float, )
__CUCLID_LOG_NORMAL4(double, _double)

// A quasirandom value is one point, so normal ones invert the distribution.

#define __CUCLID_FROM_POINTS(State, Bits, Unit)                                \
  __CUCLID_RAND float curand_uniform(State *state) {                           \
    return __cuclid_rand::unit_float(unsigned(curand(state) >> (Bits - 32)));  \
  }                                                                            \
  __CUCLID_RAND double curand_uniform_double(State *state) {                   \
    return __cuclid_rand::Unit;                                                \
  }                                                                            \
  __CUCLID_RAND float curand_normal(State *state) {                            \
    return __cuclid_rand::quantile_float(                                      \
        unsigned(curand(state) >> (Bits - 32)));                               \
  }                                                                            \
  __CUCLID_RAND double curand_normal_double(State *state) {                    \
    const int width = Bits < 53 ? Bits : 53;                                   \
    return __cuclid_rand::quantile_double(curand(state) >> (Bits - width),     \
                                          width);                              \
  }                                                                            \
  __CUCLID_RAND float curand_log_normal(State *state, float mean,              \
                                        float stddev) {                        \
    return __cuclid_rand::log_normal(curand_normal(state), mean, stddev);      \
  }                                                                            \
  __CUCLID_RAND double curand_log_normal_double(State *state, double mean,     \
                                                double stddev) {               \
    return __cuclid_rand::log_normal(curand_normal_double(state), mean,        \
                                     stddev);                                  \
  }
#define __CUCLID_FROM_SOBOL(Name)                                              \
  __CUCLID_FROM_POINTS(Name##32_t, 32, unit_double_of_32(curand(state)))       \
  __CUCLID_FROM_POINTS(Name##64_t, 64, unit_double(curand(state) >> 11, 53))
__CUCLID_FROM_SOBOL(curandStateSobol)
__CUCLID_FROM_SOBOL(curandStateScrambledSobol)

#endif
