// The variables that tell a thread where it is in the launch.
#ifndef __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#include "vector_types.h"

extern const __device__ uint3 threadIdx __CUCLID_BUILTIN("threadIdx");
extern const __device__ uint3 blockIdx __CUCLID_BUILTIN("blockIdx");
extern const __device__ dim3 blockDim __CUCLID_BUILTIN("blockDim");
extern const __device__ dim3 gridDim __CUCLID_BUILTIN("gridDim");

#ifdef __CUDACC__
constexpr int warpSize = 32;
#else
extern const int warpSize;
#endif

#endif
