// Atomic operations and fences.
#ifndef CUCLID_DEVICE_ATOMICS_H
#define CUCLID_DEVICE_ATOMICS_H

#include "../../vector_types.h"

// OpenCL 1.2 has one scope, the device. Where that leaves out the host, the
// runtime keeps the host away from kernels that have the `system` trait.
#define __CUCLID_SCOPES(T, Name, Row, ...)                                     \
  __device__ T Name(__VA_ARGS__) __CUCLID_BUILTIN(Row ":atomic");              \
  __device__ T Name##_block(__VA_ARGS__) __CUCLID_BUILTIN(Row ":atomic");      \
  __device__ T Name##_system(__VA_ARGS__)                                      \
      __CUCLID_BUILTIN(Row ":atomic,system");

#define __CUCLID_ATOMIC(T, Name, Row) __CUCLID_SCOPES(T, Name, Row, T *, T)
#define __CUCLID_CAS(T, Row) __CUCLID_SCOPES(T, atomicCAS, Row, T *, T, T)

#define __CUCLID_32_BITS(Name, Operation)                                      \
  __CUCLID_ATOMIC(int, Name, "atomic_" Operation)                              \
  __CUCLID_ATOMIC(unsigned, Name, "atomic_" Operation)

#define __CUCLID_32_AND_64_BITS(Name, Operation)                               \
  __CUCLID_32_BITS(Name, Operation)                                            \
  __CUCLID_ATOMIC(unsigned long long, Name, "atom_" Operation)

#define __CUCLID_ALL_INTEGERS(Name, Operation)                                 \
  __CUCLID_32_AND_64_BITS(Name, Operation)                                     \
  __CUCLID_ATOMIC(long long, Name, "atom_" Operation)

__CUCLID_32_BITS(atomicSub, "sub")
__CUCLID_32_AND_64_BITS(atomicAdd, "add")
__CUCLID_32_AND_64_BITS(atomicExch, "xchg")
__CUCLID_ALL_INTEGERS(atomicMin, "min")
__CUCLID_ALL_INTEGERS(atomicMax, "max")
__CUCLID_ALL_INTEGERS(atomicAnd, "and")
__CUCLID_ALL_INTEGERS(atomicOr, "or")
__CUCLID_ALL_INTEGERS(atomicXor, "xor")

__CUCLID_ATOMIC(unsigned, atomicInc, "cuclid_atomic_inc_{}")
__CUCLID_ATOMIC(unsigned, atomicDec, "cuclid_atomic_dec_{}")
__CUCLID_ATOMIC(float, atomicExch, "atomic_xchg")
__CUCLID_ATOMIC(float, atomicAdd, "cuclid_atomic_add_float_{}")

// Programs bring their own for the architectures that lack it.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
__CUCLID_ATOMIC(double, atomicAdd, "cuclid_atomic_add_double_{}")
#endif

// Each component is added atomically, but not the whole.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define __CUCLID_VECTOR_ADD(Name)                                              \
  __device__ inline float2 Name(float2 *address, float2 v) {                   \
    float *cells = (float *)address;                                           \
    return {Name(cells, v.x), Name(cells + 1, v.y)};                           \
  }                                                                            \
  __device__ inline float4 Name(float4 *address, float4 v) {                   \
    float *cells = (float *)address;                                           \
    return {Name(cells, v.x), Name(cells + 1, v.y), Name(cells + 2, v.z),      \
            Name(cells + 3, v.w)};                                             \
  }
__CUCLID_VECTOR_ADD(atomicAdd)
__CUCLID_VECTOR_ADD(atomicAdd_block)
__CUCLID_VECTOR_ADD(atomicAdd_system)
#endif

__CUCLID_CAS(unsigned short, "cuclid_atomic_cmpxchg_ushort_{}")
__CUCLID_CAS(int, "atomic_cmpxchg")
__CUCLID_CAS(unsigned, "atomic_cmpxchg")
__CUCLID_CAS(unsigned long long, "atom_cmpxchg")

__device__ void __threadfence_block()
    __CUCLID_BUILTIN("cuclid_fence_block:effects");
__device__ void __threadfence() __CUCLID_BUILTIN("cuclid_fence:effects");
__device__ void __threadfence_system()
    __CUCLID_BUILTIN("cuclid_fence_system:effects");

#endif
