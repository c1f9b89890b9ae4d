/* cuBLAS's API from before CUDA 4; link with -lcublas. It has one handle for
 * the process, takes scalars by value and options as letters, and keeps its
 * status for cublasGetError. The common routines are here, on those of
 * cublas_api.h. */
#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error                                                                         \
    "cublas.h and cublas_v2.h give the same names different meanings; include only one"
#endif

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

cublasStatus_t cublasInit(void);
cublasStatus_t cublasShutdown(void);
cublasStatus_t cublasGetError(void);
cublasStatus_t cublasGetVersion(int *version);
cublasStatus_t cublasAlloc(int n, int elementSize, void **memory);
cublasStatus_t cublasFree(void *memory);
cublasStatus_t cublasSetKernelStream(cudaStream_t);

cublasHandle_t cuclidBlasHandle(void);
/* Keeps the status for cublasGetError. */
void cuclidBlasNote(cublasStatus_t);
/* The place of an option's letter among these capitals, or their number. */
int cuclidBlasChoice(const char *capitals, char letter);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

#define __CUCLID_OP(Letter) (cublasOperation_t) cuclidBlasChoice("NTC", Letter)
#define __CUCLID_UPLO (cublasFillMode_t) cuclidBlasChoice("LU", uplo)
#define __CUCLID_SIDE (cublasSideMode_t) cuclidBlasChoice("LR", side)
#define __CUCLID_DIAG (cublasDiagType_t) cuclidBlasChoice("NU", diag)

#define __CUCLID_DOES(Name, Parameters, ...)                                   \
  static __inline__ void cublas##Name Parameters {                             \
    cuclidBlasNote(cublas##Name##_v2(cuclidBlasHandle(), __VA_ARGS__));        \
  }
#define __CUCLID_GIVES(Result, Name, Parameters, ...)                          \
  static __inline__ Result cublas##Name Parameters {                           \
    Result result = {0};                                                       \
    cuclidBlasNote(                                                            \
        cublas##Name##_v2(cuclidBlasHandle(), __VA_ARGS__, &result));          \
    return result;                                                             \
  }

/* clang-format off */
#define __CUCLID_OLD_PRODUCTS(Dot, Ger, T)                                     \
  __CUCLID_GIVES(T, Dot, (int n, const T *x, int incx, const T *y, int incy),  \
                 n, x, incx, y, incy)                                          \
  __CUCLID_DOES(Ger, (int m, int n, T alpha, const T *x, int incx, const T *y, \
                      int incy, T *A, int lda),                                \
                m, n, &alpha, x, incx, y, incy, A, lda)

#define __CUCLID_OLD_ROUTINES(P, T, R, Magnitude, Index)                       \
  __CUCLID_GIVES(R, Magnitude##nrm2, (int n, const T *x, int inc), n, x, inc)  \
  __CUCLID_GIVES(R, Magnitude##asum, (int n, const T *x, int inc), n, x, inc)  \
  __CUCLID_GIVES(int, Index##amax, (int n, const T *x, int inc), n, x, inc)    \
  __CUCLID_GIVES(int, Index##amin, (int n, const T *x, int inc), n, x, inc)    \
  __CUCLID_DOES(P##scal, (int n, T alpha, T *x, int inc), n, &alpha, x, inc)   \
  __CUCLID_DOES(P##axpy,                                                       \
                (int n, T alpha, const T *x, int incx, T *y, int incy),        \
                n, &alpha, x, incx, y, incy)                                   \
  __CUCLID_DOES(P##copy, (int n, const T *x, int incx, T *y, int incy),        \
                n, x, incx, y, incy)                                           \
  __CUCLID_DOES(P##swap, (int n, T *x, int incx, T *y, int incy),              \
                n, x, incx, y, incy)                                           \
  __CUCLID_DOES(P##gemv, (char op, int m, int n, T alpha, const T *A, int lda, \
                          const T *x, int incx, T beta, T *y, int incy),       \
                __CUCLID_OP(op), m, n, &alpha, A, lda, x, incx, &beta, y, incy)\
  __CUCLID_DOES(P##trsv, (char uplo, char op, char diag, int n, const T *A,    \
                          int lda, T *x, int incx),                            \
                __CUCLID_UPLO, __CUCLID_OP(op), __CUCLID_DIAG, n, A, lda, x,   \
                incx)                                                          \
  __CUCLID_DOES(P##gemm, (char opA, char opB, int m, int n, int k, T alpha,    \
                          const T *A, int lda, const T *B, int ldb, T beta,    \
                          T *C, int ldc),                                      \
                __CUCLID_OP(opA), __CUCLID_OP(opB), m, n, k, &alpha, A, lda,   \
                B, ldb, &beta, C, ldc)                                         \
  __CUCLID_DOES(P##symm, (char side, char uplo, int m, int n, T alpha,         \
                          const T *A, int lda, const T *B, int ldb, T beta,    \
                          T *C, int ldc),                                      \
                __CUCLID_SIDE, __CUCLID_UPLO, m, n, &alpha, A, lda, B, ldb,    \
                &beta, C, ldc)                                                 \
  __CUCLID_DOES(P##syrk, (char uplo, char op, int n, int k, T alpha,           \
                          const T *A, int lda, T beta, T *C, int ldc),         \
                __CUCLID_UPLO, __CUCLID_OP(op), n, k, &alpha, A, lda, &beta,   \
                C, ldc)                                                        \
  __CUCLID_DOES(P##trmm, (char side, char uplo, char op, char diag, int m,     \
                          int n, T alpha, const T *A, int lda, T *B, int ldb), \
                __CUCLID_SIDE, __CUCLID_UPLO, __CUCLID_OP(op), __CUCLID_DIAG,  \
                m, n, &alpha, A, lda, B, ldb, B, ldb)                          \
  __CUCLID_DOES(P##trsm, (char side, char uplo, char op, char diag, int m,     \
                          int n, T alpha, const T *A, int lda, T *B, int ldb), \
                __CUCLID_SIDE, __CUCLID_UPLO, __CUCLID_OP(op), __CUCLID_DIAG,  \
                m, n, &alpha, A, lda, B, ldb)

__CUCLID_OLD_ROUTINES(S, float, float, S, Is)
__CUCLID_OLD_ROUTINES(D, double, double, D, Id)
__CUCLID_OLD_ROUTINES(C, cuComplex, float, Sc, Ic)
__CUCLID_OLD_ROUTINES(Z, cuDoubleComplex, double, Dz, Iz)
__CUCLID_OLD_PRODUCTS(Sdot, Sger, float)
__CUCLID_OLD_PRODUCTS(Ddot, Dger, double)
__CUCLID_OLD_PRODUCTS(Cdotu, Cgeru, cuComplex)
__CUCLID_OLD_PRODUCTS(Cdotc, Cgerc, cuComplex)
__CUCLID_OLD_PRODUCTS(Zdotu, Zgeru, cuDoubleComplex)
__CUCLID_OLD_PRODUCTS(Zdotc, Zgerc, cuDoubleComplex)
/* clang-format on */

#endif
