// The headers of half precision, complex numbers and textures suit C, old C++, and programs that decline operators.
// RUN: cuclid-nvcc -std=c++11 -c %s -o %t.o
// RUN: cc -x c -std=c99 -Wall -Werror -fsyntax-only -I %toolkit/include %s
// RUN: c++ -x c++ -std=c++11 -Wall -Werror -fsyntax-only -I %toolkit/include %s
#define __CUDA_NO_HALF_OPERATORS__
#define __CUDA_NO_HALF_CONVERSIONS__
#include <cuComplex.h>
#include <cuda_fp4.h>
#include <cuda_runtime.h>
#include <mma.h>

struct cudaTextureDesc sampling;
__half2_raw pair;
float magnitude(cuComplex z) { return cuCabsf(z); }

#ifdef __cplusplus
__host__ __device__ half operator+(half a, half b) { return __hadd(a, b); }
#endif

#ifdef __CUDACC__
texture<unsigned char, 2, cudaReadModeNormalizedFloat> image;
__global__ void add(half *sum) { *sum = *sum + __float2half(tex2D(image, 0, 0)); }
#endif
