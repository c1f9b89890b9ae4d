// PTX's integer, bit and video instructions.
#ifndef CUCLID_PTX_INTEGERS_H
#define CUCLID_PTX_INTEGERS_H

#include "types.h"

namespace __cuclid_ptx {

template <class To, class From> __device__ To saturate(From x) {
  if (x < 0)
    return (s64)x < (s64)Traits<To>::least ? Traits<To>::least : (To)x;
  return (u64)x > (u64)Traits<To>::most ? Traits<To>::most : (To)x;
}

__device__ inline u16 high_product(u16 a, u16 b) { return (u32)a * b >> 16; }
__device__ inline s16 high_product(s16 a, s16 b) { return a * b >> 16; }
__device__ inline u32 high_product(u32 a, u32 b) { return __umulhi(a, b); }
__device__ inline s32 high_product(s32 a, s32 b) { return __mulhi(a, b); }
__device__ inline u64 high_product(u64 a, u64 b) { return __umul64hi(a, b); }
__device__ inline s64 high_product(s64 a, s64 b) { return __mul64hi(a, b); }

/// `Width` bits from bit `at` on, extended as `T` is signed or not.
template <int Width, class T> __device__ T part(T x, int at) {
  return (T)((u32)x << (32 - Width - at)) >> (32 - Width);
}

template <class T> __device__ s64 product24(T a, T b) {
  return (s64)part<24>(a, 0) * part<24>(b, 0);
}

/// The parts of `a` times the bytes of `b`.
template <int Width, class A, class B> __device__ u32 dot(A a, B b) {
  u32 sum = 0;
  for (int i = 0; i < 32 / Width; i++)
    sum += (u32)part<Width>(a, Width * i) * part<8>(b, 8 * i);
  return sum;
}

__device__ inline u32 carry() { return *thread_register("carry"); }

template <class T> __device__ T add_setting_carry(T a, T b, u32 carry_in) {
  T partial = a + b, sum = partial + carry_in;
  *thread_register("carry") = partial < a || sum < partial;
  return sum;
}

template <class T> __device__ T shift_left(T x, u32 count) {
  return count < Traits<T>::width ? x << count % Traits<T>::width : 0;
}

template <class T> __device__ T shift_right(T x, u32 count) {
  return count < Traits<T>::width ? x >> count % Traits<T>::width : -(T)(x < 0);
}

template <class T> __device__ T low_bits(u32 count) {
  return ~shift_left<u64>(~0ull, count);
}

/// Bit n of `table` is the result where the bits of a, b and c spell n.
__device__ inline u32 look_up(u32 a, u32 b, u32 c, u32 table) {
  u32 result = 0;
#pragma unroll
  for (int n = 0; n < 8; n++)
    if (table >> n & 1)
      result |= (n & 4 ? a : ~a) & (n & 2 ? b : ~b) & (n & 1 ? c : ~c);
  return result;
}

/// The position of the highest bit that is not a sign bit, or ~0.
template <class T> __device__ u32 top_bit(T x) {
  return 63 - __clzll(x < 0 ? ~x : x);
}

template <class T> __device__ u32 shift_to_top(T x) {
  u32 top = top_bit(x);
  return top == ~0u ? top : Traits<T>::width - 1 - top;
}

template <class T> __device__ T extract_field(T x, u32 start, u32 length) {
  T mask = low_bits<T>(length % 256), field = shift_right(x, start % 256);
  bool negative = Traits<T>::is_signed && (field & mask & ~((u64)mask >> 1));
  return negative ? field | ~mask : field & mask;
}

template <class T>
__device__ T insert_field(T field, T into, u32 start, u32 length) {
  T mask = shift_left(low_bits<T>(length % 256), start % 256);
  return (into & ~mask) | (shift_left(field, start % 256) & mask);
}

/// As __byte_perm, but a selector's top bit spreads the sign of its byte.
__device__ inline u32 permute(u32 low, u32 high, u32 selectors) {
  u32 bytes = __byte_perm(low, high, selectors);
  u32 spread = __byte_perm(0, 0xff, selectors >> 1 & 0x4444);
  return (bytes & ~spread) | ((bytes >> 7 & 0x01010101) * 0xff & spread);
}

// The four selectors of each mode of `prmt`.
constexpr u64 f4e = 0x6543543243213210, b4e = 0x0123701267015670,
              rc8 = 0x3333222211110000, ecl = 0x3333322232113210,
              ecr = 0x3210221011100000, rc16 = 0x3232101032321010;

__device__ inline s64 sum(s64 a, s64 b) { return a + b; }
__device__ inline s64 difference(s64 a, s64 b) { return a - b; }
__device__ inline s64 distance(s64 a, s64 b) { return a < b ? b - a : a - b; }
__device__ inline s64 least(s64 a, s64 b) { return a < b ? a : b; }
__device__ inline s64 greatest(s64 a, s64 b) { return a < b ? b : a; }
__device__ inline s64 average(s64 a, s64 b) {
  return (a + b + (a + b >= 0)) >> 1;
}

template <int Width, s64 (&Operation)(s64, s64), class A, class B>
__device__ u32 packed(A a, B b, s64 low = -0x20000, s64 high = 0x20000) {
  u32 result = 0;
  for (int at = 0; at < 32; at += Width) {
    s64 exact = Operation(part<Width>(a, at), part<Width>(b, at));
    result |= part<Width>((u32)least(greatest(exact, low), high), 0) << at;
  }
  return result;
}

template <int Width, s64 (&Operation)(s64, s64), class T, class A, class B>
__device__ u32 packed_saturated(A a, B b) {
  return packed<Width, Operation>(a, b, Traits<T>::least >> (32 - Width),
                                  Traits<T>::most >> (32 - Width));
}

template <int Width, s64 (&Operation)(s64, s64), class A, class B>
__device__ u32 packed_sum(A a, B b) {
  u32 total = 0;
  for (int at = 0; at < 32; at += Width)
    total += Operation(part<Width>(a, at), part<Width>(b, at));
  return total;
}

} // namespace __cuclid_ptx

#endif
