// The __nv_atomic_ functions, which take a memory order and a scope. Every
// order but the relaxed one is a fence on each side, and every scope the
// widest.
#ifndef CUCLID_DEVICE_ORDERED_ATOMICS_H
#define CUCLID_DEVICE_ORDERED_ATOMICS_H

#include "atomics.h"

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

#define __CUCLID_SCOPE int = __NV_THREAD_SCOPE_SYSTEM

__device__ inline void __nv_atomic_thread_fence(int order, __CUCLID_SCOPE) {
  if (order != __NV_ATOMIC_RELAXED)
    __threadfence_system();
}

namespace __cuclid {

template <class T> struct Same {
  typedef T type;
};

/// The type of that size which atomicCAS takes.
template <int Bytes> struct Cell;
template <> struct Cell<2> : Same<unsigned short> {};
template <> struct Cell<4> : Same<unsigned> {};
template <> struct Cell<8> : Same<unsigned long long> {};

/// The type that the arithmetic atomics take for a T.
template <class T> struct Number : Cell<sizeof(T)> {};
template <> struct Number<float> : Same<float> {};
template <> struct Number<double> : Same<double> {};
/// Likewise, where the sign matters.
template <class T> struct Ordinal : Number<T> {};
template <> struct Ordinal<int> : Same<int> {};
template <> struct Ordinal<long> : Same<long long> {};
template <> struct Ordinal<long long> : Same<long long> {};

} // namespace __cuclid

#define __CUCLID_VALUE typename __cuclid::Same<T>::type

#define __CUCLID_FETCH(Name, Kind, Atomic, Operand)                            \
  template <class T>                                                           \
  __device__ T Name(T *address, __CUCLID_VALUE value, int order,               \
                    __CUCLID_SCOPE) {                                          \
    typedef typename __cuclid::Kind::type Bits;                                \
    __nv_atomic_thread_fence(order);                                           \
    Bits old = Atomic((Bits *)address, Operand * (Bits *)&value);              \
    __nv_atomic_thread_fence(order);                                           \
    return *(T *)&old;                                                         \
  }
#define __CUCLID_UPDATE(Name, Kind, Atomic, Operand)                           \
  __CUCLID_FETCH(__nv_atomic_fetch_##Name, Kind<T>, Atomic, Operand)           \
  template <class T>                                                           \
  __device__ void __nv_atomic_##Name(T *address, __CUCLID_VALUE value,         \
                                     int order, __CUCLID_SCOPE) {              \
    __nv_atomic_fetch_##Name(address, value, order);                           \
  }

__CUCLID_UPDATE(add, Number, atomicAdd_system, )
__CUCLID_UPDATE(sub, Number, atomicAdd_system, -)
__CUCLID_UPDATE(and, Number, atomicAnd_system, )
__CUCLID_UPDATE(or, Number, atomicOr_system, )
__CUCLID_UPDATE(xor, Number, atomicXor_system, )
__CUCLID_UPDATE(min, Ordinal, atomicMin_system, )
__CUCLID_UPDATE(max, Ordinal, atomicMax_system, )
__CUCLID_FETCH(__nv_atomic_exchange_n, Cell<sizeof(T)>, atomicExch_system, )

template <class T>
__device__ bool __nv_atomic_compare_exchange_n(T *address, T *expected,
                                               __CUCLID_VALUE desired, bool,
                                               int order, int, __CUCLID_SCOPE) {
  typedef typename __cuclid::Cell<sizeof(T)>::type Bits;
  Bits wanted = *(Bits *)expected;
  __nv_atomic_thread_fence(order);
  Bits old = atomicCAS_system((Bits *)address, wanted, *(Bits *)&desired);
  __nv_atomic_thread_fence(order);
  if (old != wanted)
    *(Bits *)expected = old;
  return old == wanted;
}

template <class T>
__device__ T __nv_atomic_load_n(const T *address, int order, __CUCLID_SCOPE) {
  __nv_atomic_thread_fence(order);
  T value = *(const volatile T *)address;
  __nv_atomic_thread_fence(order);
  return value;
}

template <class T>
__device__ void __nv_atomic_store_n(T *address, __CUCLID_VALUE value, int order,
                                    __CUCLID_SCOPE) {
  __nv_atomic_thread_fence(order);
  *(volatile T *)address = value;
}

// The same, with values passed by address.
template <class T>
__device__ void __nv_atomic_exchange(T *address, T *value, T *old, int order,
                                     __CUCLID_SCOPE) {
  *old = __nv_atomic_exchange_n(address, *value, order);
}
template <class T>
__device__ bool __nv_atomic_compare_exchange(T *address, T *expected,
                                             T *desired, bool weak, int order,
                                             int on_failure, __CUCLID_SCOPE) {
  return __nv_atomic_compare_exchange_n(address, expected, *desired, weak,
                                        order, on_failure);
}
template <class T>
__device__ void __nv_atomic_load(const T *address, T *value, int order,
                                 __CUCLID_SCOPE) {
  *value = __nv_atomic_load_n(address, order);
}
template <class T>
__device__ void __nv_atomic_store(T *address, T *value, int order,
                                  __CUCLID_SCOPE) {
  __nv_atomic_store_n(address, *value, order);
}

#undef __CUCLID_FETCH
#undef __CUCLID_SCOPE
#undef __CUCLID_UPDATE
#undef __CUCLID_VALUE

#endif
