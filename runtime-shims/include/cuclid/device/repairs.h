// What lib/Frontend/Repairs.h puts around operands that nvcc accepts and Clang
// does not. In a template, the same text may also have other types, which pass.
#ifndef CUCLID_DEVICE_REPAIRS_H
#define CUCLID_DEVICE_REPAIRS_H

#include <stddef.h>
#include <type_traits>

namespace __cuclid {

template <class T> constexpr T as_integer(T value) { return value; }
template <class T> __host__ __device__ size_t as_integer(T *pointer) {
  return (size_t)pointer;
}

/// A `void *`, or a reference to one, whose arithmetic counts bytes.
template <class Operand> struct Bytes {
  typedef typename std::decay<Operand>::type Pointer;

  __host__ __device__ Pointer operator+(ptrdiff_t count) const {
    return (char *)at + count;
  }
  __host__ __device__ friend Pointer operator+(ptrdiff_t count, Bytes bytes) {
    return bytes + count;
  }
  __host__ __device__ Pointer operator-(ptrdiff_t count) const {
    return (char *)at - count;
  }
  template <class Other>
  __host__ __device__ ptrdiff_t operator-(Bytes<Other> other) const {
    return (char *)at - (char *)other.at;
  }
  __host__ __device__ Operand operator+=(ptrdiff_t count) const {
    return at = *this + count;
  }
  __host__ __device__ Operand operator-=(ptrdiff_t count) const {
    return at = *this - count;
  }

  Operand at;
};

template <class Operand>
using InBytes = typename std::conditional<
    std::is_void<typename std::remove_pointer<
        typename std::decay<Operand>::type>::type>::value,
    Bytes<Operand>, Operand>::type;

template <class Operand>
constexpr InBytes<Operand> in_bytes(Operand &&operand) {
  return {operand};
}

} // namespace __cuclid

#endif
