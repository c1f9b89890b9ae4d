// Time, and ways to stop a kernel.
#ifndef CUCLID_DEVICE_CONTROL_H
#define CUCLID_DEVICE_CONTROL_H

#include "../../host_defines.h"

__device__ long long clock64() __CUCLID_BUILTIN("cuclid_clock:varies");
__device__ void __nanosleep(unsigned) __CUCLID_BUILTIN("cuclid_sleep:effects");

__device__ void __trap() __CUCLID_BUILTIN("cuclid_abort:effects,log");
__device__ void __brkpt() __CUCLID_BUILTIN("cuclid_abort:effects,log");

/// Counts for a profiler, and none is attached.
__device__ inline void __prof_trigger(int) {}

#endif
