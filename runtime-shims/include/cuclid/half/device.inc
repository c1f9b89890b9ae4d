// What only device code may call: math, shuffles and atomics. Part of api.inc.

#define __CUCLID_MATH(Name, Value)                                             \
  __device__ inline __CUCLID_HALF h##Name(__CUCLID_HALF a) {                   \
    float x = __CUCLID_WIDEN(a);                                               \
    return __CUCLID_ROUND(Value);                                              \
  }                                                                            \
  __device__ inline __CUCLID_PAIR h2##Name(__CUCLID_PAIR a) {                  \
    return {h##Name(a.x), h##Name(a.y)};                                       \
  }
__CUCLID_MATH(ceil, ceilf(x))
__CUCLID_MATH(floor, floorf(x))
__CUCLID_MATH(rint, rintf(x))
__CUCLID_MATH(trunc, truncf(x))
__CUCLID_MATH(rcp, 1 / x)
__CUCLID_MATH(sqrt, sqrtf(x))

#define __CUCLID_INEXACT(Name, Value) \
  __CUCLID_MATH(Name, __cuclid::settled_##Name<__CUCLID_FORMAT>(x, Value))
__CUCLID_INEXACT(rsqrt, rsqrtf(x))
__CUCLID_INEXACT(exp, expf(x))
__CUCLID_INEXACT(exp2, exp2f(x))
__CUCLID_INEXACT(exp10, exp10f(x))
__CUCLID_INEXACT(log, logf(x))
__CUCLID_INEXACT(log2, log2f(x))
__CUCLID_INEXACT(log10, log10f(x))
__CUCLID_INEXACT(cos, __cuclid::cos(x))
__CUCLID_INEXACT(sin, __cuclid::sin(x))
__CUCLID_INEXACT(tanh, tanhf(x))
__CUCLID_MATH(tanh_approx, __tanhf(x))
#undef __CUCLID_INEXACT
#undef __CUCLID_MATH

#define __CUCLID_SHUFFLES(Name, Lane)                                          \
  __device__ inline __CUCLID_HALF Name##_sync(unsigned mask, __CUCLID_HALF a,  \
                                              Lane lane, int width = 32) {     \
    return __cuclid::__CUCLID_NAMED(as_, _bits)(                               \
        Name##_sync(mask, (unsigned)a.__x, lane, width));                      \
  }                                                                            \
  __device__ inline __CUCLID_PAIR Name##_sync(unsigned mask, __CUCLID_PAIR a,  \
                                              Lane lane, int width = 32) {     \
    return __cuclid::__CUCLID_NAMED(unpack_, 2)(                               \
        Name##_sync(mask, __cuclid::pack(a), lane, width));                    \
  }                                                                            \
  __device__ inline __CUCLID_HALF Name(__CUCLID_HALF a, Lane lane,             \
                                       int width = 32) {                       \
    return Name##_sync(__activemask(), a, lane, width);                        \
  }                                                                            \
  __device__ inline __CUCLID_PAIR Name(__CUCLID_PAIR a, Lane lane,             \
                                       int width = 32) {                       \
    return Name##_sync(__activemask(), a, lane, width);                        \
  }
__CUCLID_SHUFFLES(__shfl, int)
__CUCLID_SHUFFLES(__shfl_up, unsigned)
__CUCLID_SHUFFLES(__shfl_down, unsigned)
__CUCLID_SHUFFLES(__shfl_xor, int)
#undef __CUCLID_SHUFFLES

// Programs bring their own for the architectures that lack these.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
namespace __cuclid {
__CUCLID_PTX(unsigned, atomic_add, x2, "_{}:atomic", unsigned *, unsigned)
} // namespace __cuclid

__device__ inline __CUCLID_PAIR atomicAdd(__CUCLID_PAIR *address,
                                          __CUCLID_PAIR value) {
  unsigned *cell = (unsigned *)address;
  __CUCLID_ON_NVIDIA(
      __CUCLID_ARITHMETIC_ARCH,
      __cuclid::__CUCLID_NAMED(unpack_, 2)(__cuclid::__CUCLID_NAMED(
          ptx_atomic_add_, x2)(cell, __cuclid::pack(value))));
  unsigned expected, seen = 0;
  __CUCLID_PAIR old;
  do {
    expected = seen;
    old = __cuclid::__CUCLID_NAMED(unpack_, 2)(expected);
    seen = atomicCAS(cell, expected, __cuclid::pack(__hadd2_rn(old, value)));
  } while (seen != expected);
  return old;
}
#endif

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
namespace __cuclid {
__CUCLID_PTX(unsigned short, atomic_add, , "_{}:atomic", unsigned short *,
             unsigned short)
} // namespace __cuclid

__device__ inline __CUCLID_HALF atomicAdd(__CUCLID_HALF *address,
                                          __CUCLID_HALF value) {
  __CUCLID_ON_NVIDIA(__CUCLID_ARITHMETIC_ARCH,
                     __CUCLID_NAMED(__ushort_as_, )(__cuclid::__CUCLID_NAMED(
                         ptx_atomic_add_, )(&address->__x, value.__x)));
  unsigned short expected, seen = 0;
  __CUCLID_HALF old;
  do {
    old.__x = expected = seen;
    seen = atomicCAS(&address->__x, expected, __hadd_rn(old, value).__x);
  } while (seen != expected);
  return old;
}
#endif
