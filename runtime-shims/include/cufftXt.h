/* cuFFT's extensions; link with -lcufft. Valid C and C++. */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cuda_runtime.h"
#include "cufft.h"

typedef enum cufftXtCallbackType_t {
  CUFFT_CB_LD_COMPLEX,
  CUFFT_CB_LD_COMPLEX_DOUBLE,
  CUFFT_CB_LD_REAL,
  CUFFT_CB_LD_REAL_DOUBLE,
  CUFFT_CB_ST_COMPLEX,
  CUFFT_CB_ST_COMPLEX_DOUBLE,
  CUFFT_CB_ST_REAL,
  CUFFT_CB_ST_REAL_DOUBLE,
  CUFFT_CB_UNDEFINED
} cufftXtCallbackType;

#define __CUCLID_FFT_CALLBACKS(Letter, T)                                      \
  typedef T (*cufftCallbackLoad##Letter)(void *in, size_t index, void *info,   \
                                         void *shared);                        \
  typedef void (*cufftCallbackStore##Letter)(void *out, size_t index, T value, \
                                             void *info, void *shared);
__CUCLID_FFT_CALLBACKS(C, cufftComplex)
__CUCLID_FFT_CALLBACKS(Z, cufftDoubleComplex)
__CUCLID_FFT_CALLBACKS(R, cufftReal)
__CUCLID_FFT_CALLBACKS(D, cufftDoubleReal)

typedef enum cufftXtSubFormat_t {
  CUFFT_XT_FORMAT_INPUT,
  CUFFT_XT_FORMAT_OUTPUT,
  CUFFT_XT_FORMAT_INPLACE,
  CUFFT_XT_FORMAT_INPLACE_SHUFFLED
} cufftXtSubFormat;

typedef enum cufftXtCopyType_t {
  CUFFT_COPY_HOST_TO_DEVICE,
  CUFFT_COPY_DEVICE_TO_HOST,
  CUFFT_COPY_DEVICE_TO_DEVICE
} cufftXtCopyType;

typedef struct cudaXtDesc_t {
  int version, nGPUs, GPUs[64];
  void *data[64];
  size_t size[64];
  void *cudaXtState;
} cudaXtDesc;

typedef struct cudaLibXtDesc_t {
  int version;
  cudaXtDesc *descriptor;
  int library, subFormat;
  void *libDescriptor;
} cudaLibXtDesc;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#define __CUCLID_FFT_TYPED                                                     \
  int rank, long long *n, long long *inembed, long long istride,               \
      long long idist, cudaDataType inputType, long long *onembed,             \
      long long ostride, long long odist, cudaDataType outputType,             \
      long long batch, size_t *workSize, cudaDataType executionType
cufftResult cufftXtMakePlanMany(cufftHandle, __CUCLID_FFT_TYPED);
cufftResult cufftXtGetSizeMany(cufftHandle, __CUCLID_FFT_TYPED);
cufftResult cufftXtExec(cufftHandle, void *in, void *out, int direction);

/* Callbacks, and transforms over several devices. A program that calls one of
 * these fails to link, by name, unless it is built with --missing=abort. */
cufftResult cufftXtSetCallback(cufftHandle, void **callbacks,
                               cufftXtCallbackType, void **infos);
cufftResult cufftXtClearCallback(cufftHandle, cufftXtCallbackType);
cufftResult cufftXtSetGPUs(cufftHandle, int count, int *devices);
cufftResult cufftXtMalloc(cufftHandle, cudaLibXtDesc **, cufftXtSubFormat);
cufftResult cufftXtMemcpy(cufftHandle, void *to, void *from, cufftXtCopyType);
cufftResult cufftXtFree(cudaLibXtDesc *);
cufftResult cufftXtExecDescriptor(cufftHandle, cudaLibXtDesc *in,
                                  cudaLibXtDesc *out, int direction);
cufftResult cufftXtExecDescriptorC2C(cufftHandle, cudaLibXtDesc *in,
                                     cudaLibXtDesc *out, int direction);
cufftResult cufftXtExecDescriptorZ2Z(cufftHandle, cudaLibXtDesc *in,
                                     cudaLibXtDesc *out, int direction);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#endif
