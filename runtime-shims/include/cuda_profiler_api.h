/* Profiler control. No profiler is ever attached, so it does nothing. */
#ifndef __CUDA_PROFILER_API_H__
#define __CUDA_PROFILER_API_H__

#include "driver_types.h"

static __inline__ cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
static __inline__ cudaError_t cudaProfilerStop(void) { return cudaSuccess; }

#endif
