// The generators of cuRAND's device API: starting them, drawing bits and
// skipping ahead. Programs size and copy the states, so the layouts are CUDA's.
#ifndef CUCLID_RAND_STATES_H
#define CUCLID_RAND_STATES_H

#include "../../curand.h"
#include "engines.h"

/// Normal values come in pairs; a state keeps the second one. A double is kept
/// as its bits, so that a device without doubles can run the other functions.
#define __CUCLID_SPARE_NORMALS                                                 \
  int boxmuller_flag;                                                          \
  int boxmuller_flag_double;                                                   \
  float boxmuller_extra;                                                       \
  unsigned long long boxmuller_extra_double

typedef struct curandStateXORWOW {
  unsigned d, v[5];
  __CUCLID_SPARE_NORMALS;
} curandStateXORWOW_t, curandState_t, curandState;

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr;
  uint4 output; ///< The block of `ctr`.
  uint2 key;
  unsigned STATE; ///< How many of its words are used up.
  __CUCLID_SPARE_NORMALS;
} curandStatePhilox4_32_10_t;

typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  __CUCLID_SPARE_NORMALS;
} curandStateMRG32k3a_t;

namespace __cuclid_rand {

typedef unsigned long long Count;

template <class State> __CUCLID_RAND void drop_spares(State *state) {
  state->boxmuller_flag = state->boxmuller_flag_double = 0;
  state->boxmuller_extra = 0;
  state->boxmuller_extra_double = 0;
}

/// Adds to the two halves of the counter.
__CUCLID_RAND void philox_advance(curandStatePhilox4_32_10_t *state, Count low,
                                  Count high) {
  uint4 old = state->ctr;
  Count first = (Count(old.y) << 32 | old.x) + low;
  Count second = (Count(old.w) << 32 | old.z) + high + (first < low);
  state->ctr = make_uint4(unsigned(first), unsigned(first >> 32),
                          unsigned(second), unsigned(second >> 32));
  state->output = philox_block(state->ctr, state->key);
}

__CUCLID_RAND unsigned word_of(uint4 block, unsigned index) {
  return index < 2 ? (index ? block.y : block.x)
                   : (index == 2 ? block.z : block.w);
}

__CUCLID_RAND void mrg_advance(curandStateMRG32k3a_t *state, Count count,
                               int power) {
  mrg_skip(state->s1, true, count, power);
  mrg_skip(state->s2, false, count, power);
}

/// Point `i` sums the direction vectors that its Gray code names.
template <class State, class Word>
__CUCLID_RAND void sobol_seek(State *state, Word index) {
  state->i = index;
  state->x = state->c;
  Word gray = index ^ index >> 1;
  for (int bit = 0; gray; bit++, gray >>= 1)
    if (gray & 1)
      state->x ^= state->direction_vectors[bit];
}

template <class State, class Word>
__CUCLID_RAND void sobol_start(State *state, const Word *vectors, Word scramble,
                               Word offset) {
  for (unsigned i = 0; i < 8 * sizeof(Word); i++)
    state->direction_vectors[i] = vectors[i];
  state->c = scramble;
  sobol_seek(state, offset);
}

template <class Word, class State> __CUCLID_RAND Word sobol_next(State *state) {
  Word point = state->x, last_bit = Word(1) << (8 * sizeof(Word) - 1);
  state->x ^= state->direction_vectors[__builtin_ctzll(++state->i | last_bit)];
  return point;
}

} // namespace __cuclid_rand

// XORWOW

__CUCLID_RAND void curand_init(unsigned long long seed,
                               unsigned long long subsequence,
                               unsigned long long offset,
                               curandStateXORWOW_t *state) {
  __cuclid_rand::xorwow_start(&state->d, state->v, seed, subsequence, offset);
  __cuclid_rand::drop_spares(state);
}

__CUCLID_RAND unsigned curand(curandStateXORWOW_t *state) {
  return __cuclid_rand::xorwow_next(&state->d, state->v);
}

__CUCLID_RAND void skipahead(unsigned long long n, curandStateXORWOW_t *state) {
  state->d += unsigned(n) * __cuclid_rand::XORWOW_INCREMENT;
  __cuclid_rand::xorwow_skip(state->v, n, 0);
}

__CUCLID_RAND void skipahead_sequence(unsigned long long n,
                                      curandStateXORWOW_t *state) {
  __cuclid_rand::xorwow_skip(state->v, n,
                             __cuclid_rand::XORWOW_SUBSEQUENCE_BITS);
}

// Philox

__CUCLID_RAND void curand_init(unsigned long long seed,
                               unsigned long long subsequence,
                               unsigned long long offset,
                               curandStatePhilox4_32_10_t *state) {
  state->ctr = make_uint4(0, 0, 0, 0);
  state->key = make_uint2(unsigned(seed), unsigned(seed >> 32));
  state->STATE = unsigned(offset % 4);
  __cuclid_rand::philox_advance(state, offset / 4, subsequence);
  __cuclid_rand::drop_spares(state);
}

__CUCLID_RAND unsigned curand(curandStatePhilox4_32_10_t *state) {
  unsigned bits = __cuclid_rand::word_of(state->output, state->STATE);
  state->STATE = (state->STATE + 1) % 4;
  if (!state->STATE)
    __cuclid_rand::philox_advance(state, 1, 0);
  return bits;
}

__CUCLID_RAND uint4 curand4(curandStatePhilox4_32_10_t *state) {
  uint4 old = state->output;
  __cuclid_rand::philox_advance(state, 1, 0);
  uint4 next = state->output;
  if (state->STATE & 1) {
    old = make_uint4(old.y, old.z, old.w, next.x);
    next = make_uint4(next.y, next.z, 0, 0);
  }
  return state->STATE & 2 ? make_uint4(old.z, old.w, next.x, next.y) : old;
}

__CUCLID_RAND void skipahead(unsigned long long n,
                             curandStatePhilox4_32_10_t *state) {
  unsigned used = state->STATE + unsigned(n % 4);
  state->STATE = used % 4;
  __cuclid_rand::philox_advance(state, n / 4 + used / 4, 0);
}

__CUCLID_RAND void skipahead_sequence(unsigned long long n,
                                      curandStatePhilox4_32_10_t *state) {
  __cuclid_rand::philox_advance(state, 0, n);
}

__CUCLID_RAND uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
  return __cuclid_rand::philox_block(counter, key);
}

// MRG32k3a

__CUCLID_RAND void curand_init(unsigned long long seed,
                               unsigned long long subsequence,
                               unsigned long long offset,
                               curandStateMRG32k3a_t *state) {
  __cuclid_rand::mrg_start(state->s1, state->s2, seed, subsequence, offset);
  __cuclid_rand::drop_spares(state);
}

__CUCLID_RAND unsigned curand(curandStateMRG32k3a_t *state) {
  return __cuclid_rand::mrg_bits(__cuclid_rand::mrg_next(state->s1, state->s2));
}

__CUCLID_RAND void skipahead(unsigned long long n,
                             curandStateMRG32k3a_t *state) {
  __cuclid_rand::mrg_advance(state, n, 0);
}

__CUCLID_RAND void skipahead_subsequence(unsigned long long n,
                                         curandStateMRG32k3a_t *state) {
  __cuclid_rand::mrg_advance(state, n, __cuclid_rand::MRG_SUBSEQUENCE_BITS);
}

__CUCLID_RAND void skipahead_sequence(unsigned long long n,
                                      curandStateMRG32k3a_t *state) {
  __cuclid_rand::mrg_advance(state, n, __cuclid_rand::MRG_SEQUENCE_BITS);
}

// Sobol

#define __CUCLID_SOBOL_STATE(State, Word)                                      \
  typedef struct State {                                                       \
    Word i, x, c; /* The index, its point, and the scrambling constant. */     \
    Word direction_vectors[8 * sizeof(Word)];                                  \
  } State##_t;                                                                 \
  __CUCLID_RAND Word curand(State *state) {                                    \
    return __cuclid_rand::sobol_next<Word>(state);                             \
  }                                                                            \
  template <class = State *>                                                   \
  __CUCLID_RAND void skipahead(Word n, State *state) {                         \
    __cuclid_rand::sobol_seek(state, state->i + n);                            \
  }

#define __CUCLID_SOBOL(Bits, Word)                                             \
  __CUCLID_SOBOL_STATE(curandStateSobol##Bits, Word)                           \
  __CUCLID_SOBOL_STATE(curandStateScrambledSobol##Bits, Word)                  \
  __CUCLID_RAND void curand_init(const Word *vectors, Word offset,             \
                                 curandStateSobol##Bits *state) {              \
    __cuclid_rand::sobol_start(state, vectors, (Word)0, offset);               \
  }                                                                            \
  __CUCLID_RAND void curand_init(const Word *vectors, Word scramble,           \
                                 Word offset,                                  \
                                 curandStateScrambledSobol##Bits *state) {     \
    __cuclid_rand::sobol_start(state, vectors, scramble, offset);              \
  }

__CUCLID_SOBOL(32, unsigned)
__CUCLID_SOBOL(64, unsigned long long)

#endif
