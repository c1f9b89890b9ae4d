// The arithmetic of cuRAND's generators. This is both C++ and OpenCL C:
// curand_kernel.h and the host API's kernels are built on the one text.
#ifndef CUCLID_RAND_ENGINES_H
#define CUCLID_RAND_ENGINES_H

#ifdef __OPENCL_VERSION__
#define __CUCLID_RAND static inline
#define __CUCLID_RAND_TABLE __constant
#else
#include "../../vector_types.h"
#include "../device/elementary_math.h"

#include <math.h>

#define __CUCLID_RAND __host__ __device__ inline
#define __CUCLID_RAND_TABLE constexpr
namespace __cuclid_rand {
#endif

// Marsaglia's XORWOW: a shift register of five words, plus a counter.

enum { XORWOW_INCREMENT = 362437, XORWOW_SUBSEQUENCE_BITS = 67 };

__CUCLID_RAND_TABLE unsigned xorwow_jumps[XORWOW_SUBSEQUENCE_BITS + 64][5] = {
#include "xorwow_jumps.def"
};

__CUCLID_RAND void xorwow_shift(unsigned *v) {
  unsigned t = v[0] ^ (v[0] >> 2);
  v[0] = v[1];
  v[1] = v[2];
  v[2] = v[3];
  v[3] = v[4];
  v[4] ^= (v[4] << 4) ^ t ^ (t << 1);
}

__CUCLID_RAND unsigned xorwow_next(unsigned *counter, unsigned *v) {
  xorwow_shift(v);
  *counter += XORWOW_INCREMENT;
  return v[4] + *counter;
}

/// Shifts 2^power times. The register is linear, so that state is a sum of some
/// of the next 160.
__CUCLID_RAND void xorwow_jump(unsigned *v, int power) {
  unsigned now[5] = {v[0], v[1], v[2], v[3], v[4]}, sum[5] = {0, 0, 0, 0, 0};
  for (int word = 0; word < 5; word++) {
    unsigned terms = xorwow_jumps[power][word];
    for (int bit = 0; bit < 32; bit++, terms >>= 1) {
      unsigned mask = 0u - (terms & 1);
      for (int i = 0; i < 5; i++)
        sum[i] ^= now[i] & mask;
      xorwow_shift(now);
    }
  }
  for (int i = 0; i < 5; i++)
    v[i] = sum[i];
}

/// Shifts count * 2^power times.
__CUCLID_RAND void xorwow_skip(unsigned *v, unsigned long count, int power) {
  for (; count; count >>= 1, power++)
    if (count & 1)
      xorwow_jump(v, power);
}

__CUCLID_RAND void xorwow_start(unsigned *counter, unsigned *v,
                                unsigned long seed, unsigned long subsequence,
                                unsigned long offset) {
  unsigned low = ((unsigned)seed ^ 0xaad26b49u) * 1099087573u;
  unsigned high = ((unsigned)(seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
  *counter = 6615241u + low + high + (unsigned)offset * XORWOW_INCREMENT;
  v[0] = 123456789u + low;
  v[1] = 362436069u ^ low;
  v[2] = 521288629u + high;
  v[3] = 88675123u ^ high;
  v[4] = 5783321u + low;
  xorwow_skip(v, subsequence, XORWOW_SUBSEQUENCE_BITS);
  xorwow_skip(v, offset, 0);
}

// Philox4x32-10, of Salmon, Moraes, Dror and Shaw: a cipher of a counter.

__CUCLID_RAND uint4 philox_block(uint4 block, uint2 key) {
  for (int round = 0; round < 10; round++) {
    unsigned long first = 0xd2511f53ul * block.x;
    unsigned long second = 0xcd9e8d57ul * block.z;
    block.x = (unsigned)(second >> 32) ^ block.y ^ key.x;
    block.y = (unsigned)second;
    block.z = (unsigned)(first >> 32) ^ block.w ^ key.y;
    block.w = (unsigned)first;
    key.x += 0x9e3779b9u;
    key.y += 0xbb67ae85u;
  }
  return block;
}

// L'Ecuyer's MRG32k3a: two recurrences, each of the form
//   s[3] = a s[0] + b s[1] + c s[2] (mod m).

enum { MRG_SUBSEQUENCE_BITS = 76, MRG_SEQUENCE_BITS = 127 };
#define __CUCLID_MRG_M1 4294967087ul
#define __CUCLID_MRG_M2 4294944443ul

/// Moves one of the two recurrences a step on.
__CUCLID_RAND void mrg_shift(unsigned *s, bool is_first) {
  unsigned long next =
      is_first ? (1403580ul * s[1] + 810728ul * (__CUCLID_MRG_M1 - s[0])) %
                     __CUCLID_MRG_M1
               : (527612ul * s[2] + 1370589ul * (__CUCLID_MRG_M2 - s[0])) %
                     __CUCLID_MRG_M2;
  s[0] = s[1];
  s[1] = s[2];
  s[2] = (unsigned)next;
}

/// From 1 to the first modulus.
__CUCLID_RAND unsigned mrg_next(unsigned *s1, unsigned *s2) {
  mrg_shift(s1, true);
  mrg_shift(s2, false);
  return s1[2] - s2[2] + (s1[2] <= s2[2] ? (unsigned)__CUCLID_MRG_M1 : 0u);
}

__CUCLID_RAND unsigned mrg_reduce(unsigned long x, bool is_first) {
  return (unsigned)(is_first ? x % __CUCLID_MRG_M1 : x % __CUCLID_MRG_M2);
}

/// Multiplies by a matrix that is stored by columns.
__CUCLID_RAND void mrg_apply(unsigned *s, const unsigned *matrix,
                             bool is_first) {
  unsigned long sum[3] = {0, 0, 0};
  for (int i = 0; i < 9; i++)
    sum[i % 3] += mrg_reduce((unsigned long)matrix[i] * s[i / 3], is_first);
  for (int i = 0; i < 3; i++)
    s[i] = mrg_reduce(sum[i], is_first);
}

/// Moves one recurrence count * 2^power steps on, by squaring its matrix.
__CUCLID_RAND void mrg_skip(unsigned *s, bool is_first, unsigned long count,
                            int power) {
  unsigned matrix[9] = {1, 0, 0, 0, 1, 0, 0, 0, 1}, before[9];
  for (int column = 0; column < 9; column += 3)
    mrg_shift(matrix + column, is_first);
  for (; count; power--) {
    if (power <= 0 && (count & 1))
      mrg_apply(s, matrix, is_first);
    if (power <= 0)
      count >>= 1;
    for (int i = 0; i < 9; i++)
      before[i] = matrix[i];
    for (int column = 0; column < 9; column += 3)
      mrg_apply(matrix + column, before, is_first);
  }
}

__CUCLID_RAND void mrg_start(unsigned *s1, unsigned *s2, unsigned long seed,
                             unsigned long subsequence, unsigned long offset) {
  unsigned long low = seed ? (unsigned)seed ^ 0x55555555u : 1u;
  unsigned long high = seed ? (unsigned)(seed >> 32) ^ 0xaaaaaaaau : 1u;
  for (int part = 0; part < 2; part++) {
    unsigned *s = part ? s2 : s1;
    for (int i = 0; i < 3; i++)
      s[i] = mrg_reduce(12345 * ((i + part) % 2 ? high : low), !part);
    mrg_skip(s, !part, subsequence, MRG_SUBSEQUENCE_BITS);
    mrg_skip(s, !part, offset, 0);
  }
}

// From bits to floats.

/// In (0, 1].
__CUCLID_RAND float unit_float(unsigned bits) {
  return (float)bits * (1 / 4294967296.f) + 0.5f / 4294967296.f;
}

/// In (0, 2 pi].
__CUCLID_RAND float angle_float(unsigned bits) {
  const float step = 6.2831855f / 4294967296.f;
  return fma((float)bits, step, step / 2);
}

/// Box and Muller's two normal values.
__CUCLID_RAND float2 normal_floats(float unit, float angle) {
  float radius = sqrt(-2 * log(unit));
  float2 pair;
#if defined(__CUDA__)
  __sincosf(angle, &pair.x, &pair.y);
#elif defined(__NV_CL_C_VERSION)
  pair.x = native_sin(angle);
  pair.y = native_cos(angle);
#else
  pair.x = sin(angle);
  pair.y = cos(angle);
#endif
  pair.x *= radius;
  pair.y *= radius;
  return pair;
}

/// How far the bits are from the nearer end of their range.
__CUCLID_RAND unsigned long fold(unsigned long bits, int width) {
  unsigned long middle = 1ul << (width - 1);
  return bits > middle ? 2 * middle - 1 - bits : bits;
}

#if !defined(__OPENCL_VERSION__) || defined(cl_khr_fp64)
#define __CUCLID_RAND_DOUBLES

__CUCLID_RAND double unit_double_of_32(unsigned bits) {
  return (bits + 1.0) / 4294967296.0;
}

/// The middle of one of 2^width equal parts of the unit interval.
__CUCLID_RAND double unit_double(unsigned long bits, int width) {
  return ((double)bits + 0.5) * (1 / (double)(1ul << width));
}

__CUCLID_RAND double unit_double_of_two(unsigned first, unsigned second) {
  return unit_double(first ^ (unsigned long)second << 21, 53);
}

__CUCLID_RAND double2 normal_doubles(double unit, double turns) {
  double radius = sqrt(-2 * log(unit));
  double2 pair;
  pair.x = radius * sinpi(2 * turns);
  pair.y = radius * cospi(2 * turns);
  return pair;
}

/// One of the equal parts of the unit interval, shared by two discrete values.
typedef struct {
  double bound;
  unsigned own, other;
} alias_column;

__CUCLID_RAND unsigned column_of(unsigned bits, unsigned columns) {
  unsigned column = (unsigned)(columns * unit_double_of_32(bits));
  return column < columns ? column : columns - 1;
}

__CUCLID_RAND unsigned value_in(alias_column column, unsigned bits) {
  return unit_double_of_32(bits) < column.bound ? column.own : column.other;
}

__CUCLID_RAND unsigned poisson_from_normal(double normal, double mean) {
  return (unsigned)(sqrt(mean) * normal + mean + 0.5);
}

__CUCLID_RAND double mrg_unit(unsigned value) {
  return value * 2.3283065498378288e-10;
}

/// Stretches a value over all 32 bits.
__CUCLID_RAND unsigned mrg_bits(unsigned value) {
  return (unsigned)(value * 1.000000048662);
}

__CUCLID_RAND float2 mrg_normal_floats(unsigned first, unsigned second) {
  return normal_floats((float)mrg_unit(first),
                       (float)mrg_unit(second) * 6.2831855f);
}

#endif

#ifndef __OPENCL_VERSION__
} // namespace __cuclid_rand
#endif

#endif
