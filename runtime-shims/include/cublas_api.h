/* cuBLAS, by the names that the library exports; link with -lcublas. Programs
 * include cublas_v2.h. Valid C99 and C++. */
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_

#include "cuComplex.h"
#include "cuclid/blas/types.h"
#include "cuda_runtime_api.h"

#include <stdint.h>

#ifdef __cplusplus
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#endif
struct __half;

/* The routines are rows, X(NAME, FUNCTION, (parameters), (their names)), of
 * which the library also makes its entry points. Each takes a handle first. P
 * is the letter of the element type T, and R is T's real type. I is int, or
 * int64_t in the variants that end in _64. */
#include "cuclid/blas/factors.h"
#include "cuclid/blas/level1.h"
#include "cuclid/blas/level2.h"
#include "cuclid/blas/level3.h"

#define __CUCLID_BLAS_PARAMETERS(...) (cublasHandle_t handle, __VA_ARGS__)
#define __CUCLID_BLAS_DECLARE(Name, Parameters)                                \
  cublasStatus_t Name __CUCLID_BLAS_PARAMETERS Parameters
/* Gives one of them a second name. */
#define __CUCLID_BLAS_ALIAS(Name, Parameters, Exported)                        \
  __CUCLID_BLAS_DECLARE(Name, Parameters) __asm__(#Exported);

/* The routines of the standard BLAS are exported with _v2. */
#define __CUCLID_BLAS_STANDARD(X, I)                                           \
  __CUCLID_BLAS1(X, I) __CUCLID_BLAS2(X, I) __CUCLID_BLAS3(X, I)
#define __CUCLID_BLAS_MORE(X, I)                                               \
  __CUCLID_BLAS1_MORE(X, I) __CUCLID_BLAS2_MORE(X, I) __CUCLID_BLAS3_MORE(X, I)

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasCreate_v2(cublasHandle_t *);
cublasStatus_t cublasDestroy_v2(cublasHandle_t);
cublasStatus_t cublasGetVersion_v2(cublasHandle_t, int *version);
cublasStatus_t cublasGetProperty(libraryPropertyType, int *value);
size_t cublasGetCudartVersion(void);
const char *cublasGetStatusName(cublasStatus_t);
const char *cublasGetStatusString(cublasStatus_t);
void cublasXerbla(const char *routine, int parameter);

cublasStatus_t cublasSetStream_v2(cublasHandle_t, cudaStream_t);
cublasStatus_t cublasGetStream_v2(cublasHandle_t, cudaStream_t *);
cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t, cublasPointerMode_t);
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t, cublasPointerMode_t *);

/* These allow ways to be faster. They are recorded, and change nothing. */
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t, cublasAtomicsMode_t);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t, cublasAtomicsMode_t *);
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t);
cublasStatus_t cublasGetMathMode(cublasHandle_t, cublasMath_t *);
cublasStatus_t cublasSetSmCountTarget(cublasHandle_t, int count);
cublasStatus_t cublasGetSmCountTarget(cublasHandle_t, int *count);
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t, void *memory, size_t);

#define __CUCLID_BLAS_COPIES(Way, Wide, I)                                     \
  cublasStatus_t cublas##Way##Vector##Wide(                                    \
      I n, I elementSize, const void *from, I fromStep, void *to, I toStep);   \
  cublasStatus_t cublas##Way##VectorAsync##Wide(                               \
      I n, I elementSize, const void *from, I fromStep, void *to, I toStep,    \
      cudaStream_t);                                                           \
  cublasStatus_t cublas##Way##Matrix##Wide(I rows, I columns, I elementSize,   \
                                           const void *from, I fromStep,       \
                                           void *to, I toStep);                \
  cublasStatus_t cublas##Way##MatrixAsync##Wide(                               \
      I rows, I columns, I elementSize, const void *from, I fromStep,          \
      void *to, I toStep, cudaStream_t);
__CUCLID_BLAS_COPIES(Set, , int)
__CUCLID_BLAS_COPIES(Get, , int)
__CUCLID_BLAS_COPIES(Set, _64, int64_t)
__CUCLID_BLAS_COPIES(Get, _64, int64_t)

/* clang-format off */
#define __CUCLID_ROW(Name, F, P, A) __CUCLID_BLAS_DECLARE(cublas##Name##_v2, P);
__CUCLID_BLAS_STANDARD(__CUCLID_ROW, int)
#undef __CUCLID_ROW
#define __CUCLID_ROW(Name, F, P, A)                                            \
  __CUCLID_BLAS_DECLARE(cublas##Name##_v2_64, P);
__CUCLID_BLAS_STANDARD(__CUCLID_ROW, int64_t)
#undef __CUCLID_ROW
#define __CUCLID_ROW(Name, F, P, A) __CUCLID_BLAS_DECLARE(cublas##Name##_64, P);
__CUCLID_BLAS_MORE(__CUCLID_ROW, int64_t)
#undef __CUCLID_ROW
#define __CUCLID_ROW(Name, F, P, A) __CUCLID_BLAS_DECLARE(cublas##Name, P);
__CUCLID_BLAS_MORE(__CUCLID_ROW, int)
__CUCLID_BLAS_LU(__CUCLID_ROW, int)

/* A program that calls one of these fails to link, by name, unless it is built
 * with --missing=abort. */
__CUCLID_BLAS_LACKING(__CUCLID_ROW, int)
#undef __CUCLID_ROW
cublasStatus_t cublasSetLoggerCallback(cublasLogCallback);
cublasStatus_t cublasLoggerConfigure(int isOn, int toStdout, int toStderr,
                                     const char *file);

#ifdef __cplusplus
}

extern "C++" {
#define __CUCLID_ROW(Name, F, P, A)                                            \
  __CUCLID_BLAS_ALIAS(cublas##Name, P, cublas##Name)
__CUCLID_BLAS3_EX(__CUCLID_ROW, int, cudaDataType)
#undef __CUCLID_ROW
}
#endif
#pragma GCC visibility pop
/* clang-format on */

#endif
