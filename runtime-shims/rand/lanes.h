// The host API's values, in cuRAND's order. A generator is many lanes, each a
// subsequence of its own, which take turns to give a value. This is both C++,
// for host generators, and OpenCL C, where `real` is a macro.
#ifndef CUCLID_RAND_LANES_H
#define CUCLID_RAND_LANES_H

#ifdef __OPENCL_VERSION__
#define FOR_REALS static inline
#define IN_MEMORY __global
#else
#include <cuclid/rand/engines.h>

#define FOR_REALS template <class real> inline
#define IN_MEMORY
namespace __cuclid_rand {
#endif

enum { XORWOW, MRG32K3A, PHILOX, SOBOL32, SOBOL64 };
/// For SINGLE_NORMAL, a lane keeps the second value of a pair for its next
/// turn.
enum { BITS, UNIFORM, SINGLE_NORMAL, NORMAL, LOG_NORMAL };

typedef struct {
  unsigned long seed;
  unsigned long position; ///< How many turns the lanes have had in all.
  unsigned long count;    ///< The values wanted.
  unsigned long lanes;    ///< For Sobol, the dimensions.
  int engine, distribution;
  int stride_bits; ///< A task of Sobol makes values 2^this apart; at least 1.
} request;

typedef struct {
  unsigned words[6];
  int has_spare;
  float spare;
} lane;

__CUCLID_RAND lane start_lane(request r, unsigned long index) {
  lane state = {{0}};
  unsigned long turns = r.engine == PHILOX ? r.position / 4 : r.position;
  unsigned long offset = turns / r.lanes + (index < turns % r.lanes);
  if (r.engine == XORWOW)
    xorwow_start(state.words, state.words + 1, r.seed, index, offset);
  else if (r.engine == MRG32K3A)
    mrg_start(state.words, state.words + 3, r.seed, index, offset);
  else
    state.words[0] = (unsigned)offset, state.words[1] = offset >> 32;
  return state;
}

/// Whether a lane gives two values in a turn.
__CUCLID_RAND bool gives_pairs(request r) {
  return r.distribution >= NORMAL && r.engine <= MRG32K3A;
}

/// Makes one uniform value or two normal ones, from as many words as it takes.
FOR_REALS void convert(request r, const unsigned *words, real *values) {
  bool is_uniform = r.distribution == UNIFORM;
  if (sizeof(real) == sizeof(float) && r.engine != MRG32K3A) {
    values[0] = unit_float(words[0]);
    if (!is_uniform) {
      float2 pair = normal_floats(values[0], angle_float(words[1]));
      values[0] = pair.x, values[1] = pair.y;
    }
    return;
  }
#ifdef __CUCLID_RAND_DOUBLES
  bool is_mrg = r.engine == MRG32K3A;
  double unit =
      is_mrg ? mrg_unit(words[0]) : unit_double_of_two(words[0], words[1]);
  if (is_uniform) {
    values[0] = (real)unit;
  } else if (sizeof(real) == sizeof(float)) {
    float2 pair = mrg_normal_floats(words[0], words[1]);
    values[0] = pair.x, values[1] = pair.y;
  } else {
    double2 pair =
        normal_doubles(unit, is_mrg ? mrg_unit(words[1])
                                    : unit_double_of_two(words[2], words[3]));
    values[0] = (real)pair.x, values[1] = (real)pair.y;
  }
#endif
}

FOR_REALS real scaled(request r, real value, real mean, real stddev) {
  if (r.distribution == UNIFORM)
    return value;
  value = fma(value, stddev, mean);
  return r.distribution == LOG_NORMAL ? exp(value) : value;
}

/// All the turns of one lane of XORWOW or MRG32k3a.
FOR_REALS void run_lane(request r, unsigned long index, IN_MEMORY lane *states,
                        IN_MEMORY real *out, real mean, real stddev) {
  lane state = states[index];
  bool is_mrg = r.engine == MRG32K3A;
  int each = gives_pairs(r) ? 2 : 1;
  bool is_single = r.distribution == SINGLE_NORMAL;
  int needed = (is_single ? 2 : each) * (is_mrg ? 1 : (int)sizeof(real) / 4);
  for (unsigned long at =
           (index + r.lanes - r.position % r.lanes) % r.lanes * each;
       at < r.count; at += r.lanes * each) {
    if (is_single && state.has_spare) {
      out[at] = state.spare;
      state.has_spare = false;
      continue;
    }
    unsigned words[4] = {0, 0, 0, 0};
    for (int i = 0; i < 4; i++)
      if (i < needed)
        words[i] = is_mrg ? mrg_next(state.words, state.words + 3)
                          : xorwow_next(state.words, state.words + 1);
    if (r.distribution == BITS) {
#ifdef __CUCLID_RAND_DOUBLES
      if (is_mrg)
        words[0] = mrg_bits(words[0]);
#endif
      ((IN_MEMORY unsigned *)out)[at] = words[0];
      continue;
    }
    real values[2] = {0, 0};
    convert(r, words, values);
    out[at] = scaled(r, values[0], mean, stddev);
    if (each == 2)
      out[at + 1] = scaled(r, values[1], mean, stddev);
    if (is_single)
      state.has_spare = true, state.spare = (float)values[1];
  }
  states[index] = state;
}

/// A lane of Philox is a counter, and gives four values in a turn. The position
/// counts values, so a call may end within a turn, which the next one repeats.
FOR_REALS void run_philox(request r, unsigned long index,
                          IN_MEMORY lane *states, IN_MEMORY real *out,
                          real mean, real stddev) {
  const int width = sizeof(real) / 4;
  uint2 key = {(unsigned)r.seed, (unsigned)(r.seed >> 32)};
  uint4 counter = {states[index].words[0], states[index].words[1],
                   (unsigned)index, 0};
  long first = (index + r.lanes - r.position / 4 % r.lanes) % r.lanes * 4;
  for (long at = first - r.position % 4; at < (long)r.count;
       at += 4 * r.lanes) {
    unsigned words[8];
    for (int i = 0; i < 4 * width; i += 4) {
      uint4 bits = philox_block(counter, key);
      words[i] = bits.x, words[i + 1] = bits.y;
      words[i + 2] = bits.z, words[i + 3] = bits.w;
      counter.y += ++counter.x == 0;
    }
    real values[5] = {0};
    for (int i = 0; i < 4; i++) {
      if (r.distribution == UNIFORM || (r.distribution != BITS && i % 2 == 0))
        convert(r, words + i * width, values + i);
      if (at + i < 0 || at + i >= (long)r.count)
        continue;
      if (r.distribution == BITS)
        ((IN_MEMORY unsigned *)out)[at + i] = words[i];
      else
        out[at + i] = scaled(r, values[i], mean, stddev);
    }
    if (at + 4 <= (long)r.count)
      states[index].words[0] = counter.x, states[index].words[1] = counter.y;
  }
}

/// The normal value above which the share `tail`, at most a half, lies.
/// Halley's method refines formula 26.2.23 of Abramowitz and Stegun.
FOR_REALS real upper_quantile(real tail) {
  real root_half = sqrt((real)0.5f), t = sqrt(-2 * log(tail));
  real x = t - (2.515517f + t * (0.802853f + t * 0.010328f)) /
                   (1 + t * (1.432788f + t * (0.189269f + t * 0.001308f)));
  for (int i = 0; i < 3; i++) {
    real excess = tail < 0.25f ? erfc(x * root_half) / 2 - tail
                               : 0.5f - tail - erf(x * root_half) / 2;
    real step = excess * 2.5066283f * exp(x * x / 2);
    x += step / (1 - x * step / 2);
  }
  return tail == 0.5f ? 0 : x;
}

/// Writes a point of Sobol's sequence as value `at`.
FOR_REALS void put_point(request r, unsigned long point, unsigned long at,
                         IN_MEMORY real *out, real mean, real stddev) {
  bool is_wide = r.engine == SOBOL64;
  int width = is_wide && sizeof(real) == 8 ? 53 : 32;
  unsigned long bits = point >> (64 - width);
  unsigned long tail = r.distribution >= NORMAL ? fold(bits, width) : bits;
  real unit = unit_float((unsigned)tail);
#ifdef __CUCLID_RAND_DOUBLES
  if (sizeof(real) == 8)
    unit = (real)(width == 32 && r.distribution == UNIFORM
                      ? unit_double_of_32((unsigned)tail)
                      : unit_double(tail, width));
#endif
  if (r.distribution >= NORMAL)
    unit = (tail == bits ? -1 : 1) * upper_quantile(unit);
  if (r.distribution != BITS)
    out[at] = scaled(r, unit, mean, stddev);
  else if (is_wide)
    ((IN_MEMORY unsigned long *)out)[at] = point;
  else
    ((IN_MEMORY unsigned *)out)[at] = (unsigned)bits;
}

/// Sums the direction vectors that a Gray code names, from `first` on.
__CUCLID_RAND unsigned long sobol_sum(const IN_MEMORY unsigned long *vectors,
                                      unsigned long index, int first) {
  unsigned long sum = 0;
  for (unsigned long gray = (index ^ index >> 1) >> first; gray;
       gray >>= 1, first++)
    sum ^= gray & 1 ? vectors[first] : 0;
  return sum;
}

/// How many calls of run_task serve a request.
__CUCLID_RAND unsigned long task_count(request r) {
  if (r.engine < SOBOL32)
    return r.lanes;
  return r.count / r.lanes >> r.stride_bits ? r.lanes << r.stride_bits
                                            : r.count;
}

/// In Sobol's output, one dimension follows another. The sum is linear in the
/// index, so a stride changes it by the sum of the few bits that change.
FOR_REALS void run_sobol(request r, unsigned long task,
                         const IN_MEMORY unsigned long *vectors,
                         IN_MEMORY real *out, real mean, real stddev) {
  unsigned long mask = r.engine == SOBOL64 ? ~0ul : ~0u,
                stride = 1ul << r.stride_bits;
  unsigned long each = r.count / r.lanes, sharers = task_count(r) / r.lanes;
  unsigned long dimension = task / sharers, i = task % sharers;
  vectors += dimension * 64;
  unsigned long point = sobol_sum(vectors, (r.position + i) & mask, 0);
  put_point(r, point, dimension * each + i, out, mean, stddev);
  for (i += stride; i < each; i += stride) {
    unsigned long changed = (r.position + i) ^ (r.position + i - stride);
    point ^= sobol_sum(vectors, changed & mask, r.stride_bits - 1);
    put_point(r, point, dimension * each + i, out, mean, stddev);
  }
}

/// `table` holds the lanes, or Sobol's direction vectors.
FOR_REALS void run_task(request r, unsigned long task, IN_MEMORY void *table,
                        IN_MEMORY real *out, real mean, real stddev) {
  if (r.engine == PHILOX)
    run_philox(r, task, (IN_MEMORY lane *)table, out, mean, stddev);
  else if (r.engine >= SOBOL32)
    run_sobol(r, task, (IN_MEMORY unsigned long *)table, out, mean, stddev);
  else
    run_lane(r, task, (IN_MEMORY lane *)table, out, mean, stddev);
}

#ifdef __CUCLID_RAND_DOUBLES
/// Turns bits into a Poisson value or, with no columns, a normal float.
__CUCLID_RAND unsigned to_poisson(unsigned bits,
                                  const IN_MEMORY alias_column *columns,
                                  unsigned length, double mean) {
  union {
    unsigned bits;
    float normal;
  } word = {bits};
  return length ? value_in(columns[column_of(bits, length)], bits)
                : poisson_from_normal(word.normal, mean);
}
#endif

#ifndef __OPENCL_VERSION__
} // namespace __cuclid_rand
#endif

#endif
