// What Clang reads before a CUDA file.
#ifndef CUCLID_PRELUDE_H
#define CUCLID_PRELUDE_H

// Only system headers may give the device its own overloads of C's functions,
// and this line marker makes one of this file and of all that it includes.
# 8 "cuclid/prelude.h" 3
#include "../cuda_runtime.h"
#include "device/repairs.h"
#ifdef __CUDA_ARCH__
#include "ptx.h"
#endif

#ifdef __CUCLID_VERIFY__
#include "reference.h"
#endif

// Clang checks what is between <<< and >>> as the arguments of this function.
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);

#endif
