// cuRAND's Poisson distribution, by the method that CUDA's picks for each mean.
#ifndef CUCLID_RAND_POISSON_H
#define CUCLID_RAND_POISSON_H

#include "distributions.h"

/// What curandCreatePoissonDistribution leaves in device memory.
struct curandDiscreteDistribution_st {
  double mean;
  size_t length; ///< 0 for a large mean.
  const __cuclid_rand::alias_column *columns;
};

namespace __cuclid_rand {

/// Knuth's method: counts the uniform values whose product stays above e^-mean.
template <class State>
__CUCLID_RAND unsigned poisson_by_product(State *state, float mean) {
  unsigned count = 0;
  for (float product = exp(mean); (product *= curand_uniform(state)) > 1;)
    count++;
  return count;
}

/// Rejection from a logistic curve that is fitted to the distribution.
template <class State>
__CUCLID_RAND unsigned poisson_by_rejection(State *state, float mean) {
  float slope = 1.4324803f * rsqrt(mean - 0.12400979f) + 0.00025361075f;
  float shift = 0.21096735f * rsqrt(mean - 1.9738116f) + 0.94201734f;
  for (;;) {
    float count = floor(mean - (shift + log(rsqrt(curand_uniform(state)) - 1)) *
                                   (1 / slope));
    float below = 1 + exp(slope * (mean - count) - shift);
    float above = 1 + exp(slope * (mean - (count + 1)) - shift);
    float envelope = 1.3f * (1 / (above * above) - 1 / (below * below));
    float chance =
        exp(count * log(mean) - mean - float(lgamma(double(count) + 1)));
    if (curand_uniform(state) * envelope < chance && envelope >= 1e-20f)
      return unsigned(count);
  }
}

constexpr double LargestMeanByRejection = 4000;

template <class State>
__CUCLID_RAND unsigned pseudorandom_poisson(State *state, double mean) {
  if (mean > LargestMeanByRejection)
    return poisson_from_normal(curand_normal_double(state), mean);
  return mean < 64 ? poisson_by_product(state, float(mean))
                   : poisson_by_rejection(state, float(mean));
}

/// Sums the probabilities up to \p share. They are kept from underflowing by
/// applying the factor e^-mean in parts.
__CUCLID_RAND unsigned poisson_by_inversion(double share, double mean) {
  const double part = 500;
  double term = 1, sum = 1;
  unsigned count = 0;
  for (double left = mean; left > 0; left -= part) {
    double factor = exp(-fmin(left, part));
    for (term *= factor, sum *= factor; sum < share && term > 0; sum += term)
      term *= mean / ++count;
  }
  return count;
}

__CUCLID_RAND unsigned quasirandom_poisson(unsigned long bits, int width,
                                           double mean) {
  return mean < 1000 ? poisson_by_inversion(unit_double(bits, width), mean)
                     : poisson_from_normal(quantile_double(bits, width), mean);
}

__CUCLID_RAND uint4 poissons_from_normals(curandStatePhilox4_32_10_t *state,
                                          double mean) {
  double4 four = curand_normal4_double(state);
  return {poisson_from_normal(four.x, mean), poisson_from_normal(four.y, mean),
          poisson_from_normal(four.z, mean), poisson_from_normal(four.w, mean)};
}

__CUCLID_RAND unsigned look_up(unsigned bits,
                               curandDiscreteDistribution_t table) {
  return value_in(table->columns[column_of(bits, unsigned(table->length))],
                  bits);
}

template <class State>
__CUCLID_RAND unsigned discrete(State *state,
                                curandDiscreteDistribution_t table) {
  return table->length
             ? look_up(curand(state), table)
             : poisson_from_normal(curand_normal_double(state), table->mean);
}

} // namespace __cuclid_rand

#define __CUCLID_POISSON(State, Call)                                          \
  __CUCLID_RAND unsigned curand_poisson(State *state, double mean) {           \
    return __cuclid_rand::Call;                                                \
  }
__CUCLID_POISSON(curandStateXORWOW_t, pseudorandom_poisson(state, mean))
__CUCLID_POISSON(curandStatePhilox4_32_10_t, pseudorandom_poisson(state, mean))
__CUCLID_POISSON(curandStateMRG32k3a_t, pseudorandom_poisson(state, mean))
__CUCLID_POISSON(curandStateSobol32_t,
                 quasirandom_poisson(curand(state), 32, mean))
__CUCLID_POISSON(curandStateScrambledSobol32_t,
                 quasirandom_poisson(curand(state), 32, mean))
__CUCLID_POISSON(curandStateSobol64_t,
                 quasirandom_poisson(curand(state) >> 11, 53, mean))
__CUCLID_POISSON(curandStateScrambledSobol64_t,
                 quasirandom_poisson(curand(state) >> 11, 53, mean))

__CUCLID_RAND uint4 curand_poisson4(curandStatePhilox4_32_10_t *state,
                                    double mean) {
  if (mean > __cuclid_rand::LargestMeanByRejection)
    return __cuclid_rand::poissons_from_normals(state, mean);
  return {curand_poisson(state, mean), curand_poisson(state, mean),
          curand_poisson(state, mean), curand_poisson(state, mean)};
}

#define __CUCLID_DISCRETE(State)                                               \
  __CUCLID_RAND unsigned curand_discrete(State *state,                         \
                                         curandDiscreteDistribution_t table) { \
    return __cuclid_rand::discrete(state, table);                              \
  }
__CUCLID_DISCRETE(curandStateXORWOW_t)
__CUCLID_DISCRETE(curandStatePhilox4_32_10_t)
__CUCLID_DISCRETE(curandStateMRG32k3a_t)
__CUCLID_DISCRETE(curandStateSobol32_t)
__CUCLID_DISCRETE(curandStateScrambledSobol32_t)

__CUCLID_RAND uint4 curand_discrete4(curandStatePhilox4_32_10_t *state,
                                     curandDiscreteDistribution_t table) {
  using namespace __cuclid_rand;
  if (!table->length)
    return poissons_from_normals(state, table->mean);
  uint4 bits = curand4(state);
  return {look_up(bits.x, table), look_up(bits.y, table),
          look_up(bits.z, table), look_up(bits.w, table)};
}

#endif
