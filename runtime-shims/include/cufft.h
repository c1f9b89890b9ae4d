/* cuFFT; link with -lcufft. Valid C and C++. */
#ifndef _CUFFT_H_
#define _CUFFT_H_

#include "cuComplex.h"
#include "driver_types.h"
#include "library_types.h"

#define CUFFTAPI
#define CUFFT_VER_MAJOR 12
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VERSION 12000

#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1
#define CUFFT_PLAN_NULL (-1)
#define MAX_CUFFT_ERROR 0x15

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

/* With the results that CUDA 13 dropped. */
typedef enum cufftResult_t {
  CUFFT_SUCCESS,
  CUFFT_INVALID_PLAN,
  CUFFT_ALLOC_FAILED,
  CUFFT_INVALID_TYPE,
  CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR,
  CUFFT_EXEC_FAILED,
  CUFFT_SETUP_FAILED,
  CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA,
  CUFFT_INCOMPLETE_PARAMETER_LIST,
  CUFFT_INVALID_DEVICE,
  CUFFT_PARSE_ERROR,
  CUFFT_NO_WORKSPACE,
  CUFFT_NOT_IMPLEMENTED,
  CUFFT_LICENSE_ERROR,
  CUFFT_NOT_SUPPORTED,
  CUFFT_MISSING_DEPENDENCY,
  CUFFT_NVRTC_FAILURE,
  CUFFT_NVJITLINK_FAILURE,
  CUFFT_NVSHMEM_FAILURE
} cufftResult_t,
    cufftResult;

typedef enum cufftType_t {
  CUFFT_C2C = 0x29,
  CUFFT_R2C = 0x2a,
  CUFFT_C2R = 0x2c,
  CUFFT_Z2Z = 0x69,
  CUFFT_D2Z = 0x6a,
  CUFFT_Z2D = 0x6c
} cufftType_t,
    cufftType;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cufftResult cufftCreate(cufftHandle *);
cufftResult cufftDestroy(cufftHandle);
cufftResult cufftSetStream(cufftHandle, cudaStream_t);
cufftResult cufftGetVersion(int *version);
cufftResult cufftGetProperty(libraryPropertyType, int *value);

#define __CUCLID_FFT_1D int nx, cufftType type, int batch
#define __CUCLID_FFT_2D int nx, int ny, cufftType type
#define __CUCLID_FFT_3D int nx, int ny, int nz, cufftType type
#define __CUCLID_FFT_MANY(I)                                                   \
  int rank, I *n, I *inembed, I istride, I idist, I *onembed, I ostride,       \
      I odist, cufftType type, I batch

/* Each way to describe a transform has these four calls. */
#define __CUCLID_FFT_PLANS(Name, Shape)                                        \
  cufftResult cufftPlan##Name(cufftHandle *, Shape);                           \
  cufftResult cufftMakePlan##Name(cufftHandle, Shape, size_t *workSize);       \
  cufftResult cufftEstimate##Name(Shape, size_t *workSize);                    \
  cufftResult cufftGetSize##Name(cufftHandle, Shape, size_t *workSize);
__CUCLID_FFT_PLANS(1d, __CUCLID_FFT_1D)
__CUCLID_FFT_PLANS(2d, __CUCLID_FFT_2D)
__CUCLID_FFT_PLANS(3d, __CUCLID_FFT_3D)
__CUCLID_FFT_PLANS(Many, __CUCLID_FFT_MANY(int))
cufftResult cufftMakePlanMany64(cufftHandle, __CUCLID_FFT_MANY(long long),
                                size_t *workSize);
cufftResult cufftGetSizeMany64(cufftHandle, __CUCLID_FFT_MANY(long long),
                               size_t *workSize);

/* A plan keeps its own work area, so it asks for none and ignores any. */
cufftResult cufftGetSize(cufftHandle, size_t *workSize);
cufftResult cufftSetWorkArea(cufftHandle, void *workArea);
cufftResult cufftSetAutoAllocation(cufftHandle, int allocates);

cufftResult cufftExecC2C(cufftHandle, cufftComplex *in, cufftComplex *out,
                         int direction);
cufftResult cufftExecR2C(cufftHandle, cufftReal *in, cufftComplex *out);
cufftResult cufftExecC2R(cufftHandle, cufftComplex *in, cufftReal *out);
cufftResult cufftExecZ2Z(cufftHandle, cufftDoubleComplex *in,
                         cufftDoubleComplex *out, int direction);
cufftResult cufftExecD2Z(cufftHandle, cufftDoubleReal *in,
                         cufftDoubleComplex *out);
cufftResult cufftExecZ2D(cufftHandle, cufftDoubleComplex *in,
                         cufftDoubleReal *out);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
