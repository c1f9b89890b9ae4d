// What translated kernels need beyond OpenCL C 1.2. These macros, set when the
// program is built, choose among the definitions:
//   CUCLID_NATIVE       the device is NVIDIA's, so inline PTX may be used
//   CUCLID_ARCH         under CUCLID_NATIVE: its __CUDA_ARCH__; 700 if not set
//   CUCLID_BLOCK_SHAPE  under CUCLID_NATIVE: blockDim, as x,y,z
//   CUCLID_BANK_THREADS  see warp_banked.cl
//   CUCLID_CPU          one work-item runs a whole block
//   CUCLID_FAST_MATH    single precision flushes subnormals to zero
//   CUCLID_WHOLE_WARPS  under CUCLID_CPU: blockDim.x is a multiple of 32
//   CUCLID_STACK_BYTES  a thread's stack for recursion
//   CUCLID_PRIVATE_SHARED_BYTES  under CUCLID_CPU: shared memory is private,
//                       and this much of it is dynamic
// The runtime's Quirks.cpp lists a few more, which cure particular drivers.
#ifndef CUCLID_CL
#define CUCLID_CL

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

// Users' own host code gives no such options, and these cure wrong results.
#ifdef cl_intel_vec_len_hint
#define CUCLID_HIDE_LOCAL_ID 1
#define CUCLID_HIDE_INTEGER_POINTERS 1
#define CUCLID_HIDE_NAN_FROM_UINT 1
#endif

#include "language.cl"
#ifdef CUCLID_CPU
#include "shared_cpu.cl"
#endif
#include "pointers.cl"
#include "recursion.cl"

#include "atomics.cl"
#include "clock.cl"
#include "conversions.cl"
#include "exact_math.cl"
#include "integer.cl"
#include "math.cl"
#include "rounding.cl"

#include "log.cl"

#include "heap.cl"
#include "warp.cl"

#endif
