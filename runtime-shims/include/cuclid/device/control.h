// Time, ways to stop a kernel, and steering a graph.
#ifndef CUCLID_DEVICE_CONTROL_H
#define CUCLID_DEVICE_CONTROL_H

#include "../../driver_types.h"
#include "../../vector_types.h"

__device__ long long clock64() __CUCLID_BUILTIN("cuclid_clock:varies");
__device__ void __nanosleep(unsigned) __CUCLID_BUILTIN("cuclid_sleep:effects");

__device__ void __trap() __CUCLID_BUILTIN("cuclid_abort:effects,log");
__device__ void __brkpt() __CUCLID_BUILTIN("cuclid_abort:effects,log");

/// Counts for a profiler, and none is attached.
__device__ inline void __prof_trigger(int) {}

__device__ inline void
cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) {
  *(unsigned *)handle = value;
}

// Kernels cannot launch kernels. Under -rdc, Thrust and CUB would try, where
// they otherwise run an algorithm in the calling thread.
#ifndef CUB_DISABLE_CDP
#define CUB_DISABLE_CDP
#endif

// Their older releases name these regardless. None is defined.
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters,
                                        dim3 grid, dim3 block,
                                        unsigned shared_bytes, cudaStream_t);
__device__ cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance();

#endif
