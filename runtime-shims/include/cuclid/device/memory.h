// Loads and stores with cache hints, and the tests of a pointer's space.
#ifndef CUCLID_DEVICE_MEMORY_H
#define CUCLID_DEVICE_MEMORY_H

#include "../../host_defines.h"

#include <stddef.h>

namespace __cuclid {

/// Keeps a parameter out of template argument deduction.
template <class T> struct Exactly {
  typedef T Type;
};

/// The widest integer that can access an object of this alignment.
template <int Alignment> struct Word : Exactly<unsigned long long> {};
template <> struct Word<4> : Exactly<unsigned> {};
template <> struct Word<2> : Exactly<unsigned short> {};
template <> struct Word<1> : Exactly<unsigned char> {};

template <class T> __device__ T load_uncached(const T *address) {
  typedef typename Word<alignof(T)>::Type Part;
  T value;
  for (unsigned i = 0; i < sizeof(T) / sizeof(Part); i++)
    ((Part *)&value)[i] = ((const volatile Part *)address)[i];
  return value;
}

template <class T> __device__ void store_uncached(T *address, T value) {
  typedef typename Word<alignof(T)>::Type Part;
  for (unsigned i = 0; i < sizeof(T) / sizeof(Part); i++)
    ((volatile Part *)address)[i] = ((const Part *)&value)[i];
}

// clang-format off
__device__ bool is_global(const void *) __CUCLID_BUILTIN("cuclid_is_global:tagged");
__device__ bool is_local(const void *) __CUCLID_BUILTIN("cuclid_is_local:tagged");
__device__ bool is_private(const void *) __CUCLID_BUILTIN("cuclid_is_private:tagged");
// clang-format on

} // namespace __cuclid

#define __CUCLID_LOAD(Name, Value)                                             \
  template <class T> __device__ T Name(const T *address) { return Value; }
#define __CUCLID_STORE(Name, Statement)                                        \
  template <class T>                                                           \
  __device__ void Name(T *address,                                             \
                       typename __cuclid::Exactly<T>::Type value) {            \
    Statement;                                                                 \
  }

// These hints concern only speed.
__CUCLID_LOAD(__ldg, *address)
__CUCLID_LOAD(__ldca, *address)
__CUCLID_LOAD(__ldcs, *address)
__CUCLID_LOAD(__ldlu, *address)
__CUCLID_STORE(__stwb, *address = value)
__CUCLID_STORE(__stcs, *address = value)

// These pass the multiprocessor's own cache, so blocks talk through them.
__CUCLID_LOAD(__ldcg, __cuclid::load_uncached(address))
__CUCLID_LOAD(__ldcv, __cuclid::load_uncached(address))
__CUCLID_STORE(__stcg, __cuclid::store_uncached(address, value))
__CUCLID_STORE(__stwt, __cuclid::store_uncached(address, value))

__device__ inline unsigned __isGlobal(const void *p) {
  return __cuclid::is_global(p);
}
__device__ inline unsigned __isShared(const void *p) {
  return __cuclid::is_local(p);
}
__device__ inline unsigned __isLocal(const void *p) {
  return __cuclid::is_private(p);
}

// An address in shared memory is 32 bits: on NVIDIA the hardware's own, and
// elsewhere enough to find the rest from any other shared variable.
__device__ inline size_t __cvta_generic_to_shared(const void *p) {
  return (unsigned)(size_t)p;
}
#ifdef __CUDA__
__device__ inline void *__cvta_shared_to_generic(size_t address) {
  extern __shared__ char __cuclid_anchor[];
  size_t anchor = (size_t)__cuclid_anchor;
  return (void *)(anchor + (int)(address - anchor));
}
#else
void *__cvta_shared_to_generic(size_t);
#endif

#define __CUCLID_CVTA(Space)                                                   \
  __device__ inline size_t __cvta_generic_to_##Space(const void *p) {          \
    return (size_t)p;                                                          \
  }                                                                            \
  __device__ inline void *__cvta_##Space##_to_generic(size_t address) {        \
    return (void *)address;                                                    \
  }
__CUCLID_CVTA(global)
__CUCLID_CVTA(constant)
__CUCLID_CVTA(local)

#endif
