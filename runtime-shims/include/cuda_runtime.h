/* CUDA's runtime API with its C++ conveniences and, in CUDA source, the device
 * library. Every .cu file includes it implicitly. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "channel_descriptor.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __cplusplus
extern "C++" {
#include "cuclid/api/overloads.h"
}
#endif

#ifdef __CUDACC__
#include "cuclid/device.h"
#endif

#endif
