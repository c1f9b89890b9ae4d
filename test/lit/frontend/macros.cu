// Device and host see nvcc's macros, and those that the host flags define.
// RUN: %translate -arch=sm_80 --extended-lambda -DPLAIN=3 -Xcompiler -DHOST_FLAG=4,-fopenmp
// RUN: FileCheck %s < %cl
// RUN: c++ -fsyntax-only -fopenmp -DPLAIN=3 -DHOST_FLAG=4 -isystem %toolkit/include %cpp

#include <omp.h>

#if !defined(__CUDACC__) || !defined(__NVCC__) || !defined(__CUDACC_EXTENDED_LAMBDA__) || !defined(_OPENMP)
#error a macro is missing
#endif
#ifdef __CUDACC_RDC__
#error this is not relocatable code
#endif
static_assert(__CUDACC_VER_MAJOR__ == 13 && __CUDA_ARCH_LIST__ == 800 && PLAIN + HOST_FLAG == 7, "");

// CHECK: 800
__global__ void k(int *p) { *p = __CUDA_ARCH__; }
