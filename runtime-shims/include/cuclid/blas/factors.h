/* The routines of batched LU factors. cublas_api.h explains the rows. */
#ifndef CUCLID_BLAS_FACTORS_H
#define CUCLID_BLAS_FACTORS_H

/* clang-format off */
#define __CUCLID_BLAS_LU_ANY(X, I, P, T)                                       \
  X(P##getrfBatched, getrf,                                                    \
    (I n, T *const *A, I lda, int *pivots, int *infos, I count),               \
    (n, A, lda, pivots, infos, count))                                         \
  X(P##getrsBatched, getrs,                                                    \
    (cublasOperation_t op, I n, I nrhs, const T *const *A, I lda,              \
     const int *pivots, T *const *B, I ldb, int *info, I count),               \
    (op, n, nrhs, A, lda, pivots, B, ldb, info, count))                        \
  X(P##getriBatched, getri,                                                    \
    (I n, const T *const *A, I lda, const int *pivots, T *const *C, I ldc,     \
     int *infos, I count),                                                     \
    (n, A, lda, pivots, C, ldc, infos, count))                                 \
  X(P##matinvBatched, matinv,                                                  \
    (I n, const T *const *A, I lda, T *const *C, I ldc, int *infos, I count),  \
    (n, A, lda, C, ldc, infos, count))

#define __CUCLID_BLAS_LU(X, I)                                                 \
  __CUCLID_BLAS_LU_ANY(X, I, S, float)                                         \
  __CUCLID_BLAS_LU_ANY(X, I, D, double)                                        \
  __CUCLID_BLAS_LU_ANY(X, I, C, cuComplex)                                     \
  __CUCLID_BLAS_LU_ANY(X, I, Z, cuDoubleComplex)

/* Declared but not defined. */
#define __CUCLID_BLAS_LACKING_ANY(X, I, P, T)                                  \
  X(P##geqrfBatched, none,                                                     \
    (I m, I n, T *const *A, I lda, T *const *tau, int *info, I count),         \
    (m, n, A, lda, tau, info, count))                                          \
  X(P##gelsBatched, none,                                                      \
    (cublasOperation_t op, I m, I n, I nrhs, T *const *A, I lda, T *const *C,  \
     I ldc, int *info, int *infos, I count),                                   \
    (op, m, n, nrhs, A, lda, C, ldc, info, infos, count))

#define __CUCLID_BLAS_LACKING(X, I)                                            \
  __CUCLID_BLAS_LACKING_ANY(X, I, S, float)                                    \
  __CUCLID_BLAS_LACKING_ANY(X, I, D, double)                                   \
  __CUCLID_BLAS_LACKING_ANY(X, I, C, cuComplex)                                \
  __CUCLID_BLAS_LACKING_ANY(X, I, Z, cuDoubleComplex)

/* clang-format on */

#endif
