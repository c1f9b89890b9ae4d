/* cuBLAS; link with -lcublas. This gives the functions of cublas_api.h that end
 * in _v2 their usual names. */
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_

#include "cublas_api.h"

#define cublasCreate cublasCreate_v2
#define cublasDestroy cublasDestroy_v2
#define cublasGetVersion cublasGetVersion_v2
#define cublasSetStream cublasSetStream_v2
#define cublasGetStream cublasGetStream_v2
#define cublasSetPointerMode cublasSetPointerMode_v2
#define cublasGetPointerMode cublasGetPointerMode_v2
#define cublasSetWorkspace cublasSetWorkspace_v2

/* clang-format off */
#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

#define __CUCLID_ROW(Name, F, P, A)                                            \
  __CUCLID_BLAS_ALIAS(cublas##Name, P, cublas##Name##_v2)
__CUCLID_BLAS_STANDARD(__CUCLID_ROW, int)
#undef __CUCLID_ROW
#define __CUCLID_ROW(Name, F, P, A)                                            \
  __CUCLID_BLAS_ALIAS(cublas##Name##_64, P, cublas##Name##_v2_64)
__CUCLID_BLAS_STANDARD(__CUCLID_ROW, int64_t)
#undef __CUCLID_ROW

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop
/* clang-format on */

#endif
