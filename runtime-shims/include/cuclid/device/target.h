// Lets a library function use NVIDIA's own instructions where they exist.
#ifndef CUCLID_DEVICE_TARGET_H
#define CUCLID_DEVICE_TARGET_H

#include "../../host_defines.h"

#ifdef __CUDA__
namespace __cuclid {
/// Is this the `native` target, on a GPU of at least this `__CUDA_ARCH__`? As
/// the whole condition of an `if`, it leaves each target only its own branch.
__device__ bool has_ptx(int arch) __CUCLID_BUILTIN("cuclid_has_ptx");
} // namespace __cuclid
#endif

#ifdef __CUDA_ARCH__
/// Returns the value there. What follows must give the same result anywhere.
#define __CUCLID_ON_NVIDIA(Arch, ...)                                          \
  if (::__cuclid::has_ptx(Arch))                                               \
  return __VA_ARGS__
#else
#define __CUCLID_ON_NVIDIA(Arch, ...) (void)0
#endif

#endif
