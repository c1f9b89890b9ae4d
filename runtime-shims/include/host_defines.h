/* CUDA's keywords. The translator's parse (`__CUDA__`) sees them as Clang's
 * attributes; for the host compiler they vanish. Valid C89. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDA__
#define __CUCLID_DEVICE_ATTRIBUTE(...) __attribute__((__VA_ARGS__))
#else
#define __CUCLID_DEVICE_ATTRIBUTE(...)
#endif

/* Makes a declaration a built-in. `Row` is "NAME" or "NAME:trait,trait", and
 * a call becomes a call of the OpenCL function NAME. */
#define __CUCLID_BUILTIN(Row) __CUCLID_DEVICE_ATTRIBUTE(annotate("cuclid:" Row))

/* Portable code often defines these away before it includes anything. */
#undef __host__
#undef __device__
#undef __global__

#define __host__ __CUCLID_DEVICE_ATTRIBUTE(host)
#define __device__ __CUCLID_DEVICE_ATTRIBUTE(device)
#define __global__ __CUCLID_DEVICE_ATTRIBUTE(global)
#define __shared__ __CUCLID_DEVICE_ATTRIBUTE(shared)
#define __constant__ __CUCLID_DEVICE_ATTRIBUTE(constant)
#define __managed__ __device__ __CUCLID_BUILTIN("managed")
#define __launch_bounds__(...)                                                 \
  __CUCLID_DEVICE_ATTRIBUTE(launch_bounds(__VA_ARGS__))

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(Bytes) __attribute__((aligned(Bytes)))
#define __builtin_align__(Bytes) __align__(Bytes)

/* Clang has this keyword since 15. Elsewhere it must be empty, because the
 * standard library writes `__attribute__((__noinline__))`. */
#if defined(__CUDACC__) && (!defined(__CUDA__) || __clang_major__ < 15)
#define __noinline__
#endif

/* Hints that change no result. */
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(Registers)
#define __nv_pure__
#define __device_builtin__
#define __cudart_builtin__

#define CUDARTAPI

#endif
