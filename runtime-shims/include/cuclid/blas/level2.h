/* The matrix-vector routines. cublas_api.h explains the rows. */
#ifndef CUCLID_BLAS_LEVEL2_H
#define CUCLID_BLAS_LEVEL2_H

/* clang-format off */
#define __CUCLID_BLAS2_ANY(X, I, P, T)                                         \
  X(P##gemv, gemv,                                                             \
    (cublasOperation_t op, I m, I n, const T *alpha, const T *A, I lda,        \
     const T *x, I incx, const T *beta, T *y, I incy),                         \
    (op, m, n, alpha, A, lda, x, incx, beta, y, incy))                         \
  X(P##gbmv, gbmv,                                                             \
    (cublasOperation_t op, I m, I n, I kl, I ku, const T *alpha, const T *A,   \
     I lda, const T *x, I incx, const T *beta, T *y, I incy),                  \
    (op, m, n, kl, ku, alpha, A, lda, x, incx, beta, y, incy))                 \
  X(P##symv, symv<SYMMETRIC>,                                                  \
    (cublasFillMode_t uplo, I n, const T *alpha, const T *A, I lda,            \
     const T *x, I incx, const T *beta, T *y, I incy),                         \
    (uplo, n, alpha, A, lda, x, incx, beta, y, incy))                          \
  X(P##trmv, dense<multiplyTriangle>,                                          \
    (cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, I n,  \
     const T *A, I lda, T *x, I incx),                                         \
    (uplo, op, diag, n, A, lda, x, incx))                                      \
  X(P##tbmv, banded<multiplyTriangle>,                                         \
    (cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, I n,  \
     I k, const T *A, I lda, T *x, I incx),                                    \
    (uplo, op, diag, n, k, A, lda, x, incx))                                   \
  X(P##tpmv, packed<multiplyTriangle>,                                         \
    (cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, I n,  \
     const T *A, T *x, I incx),                                                \
    (uplo, op, diag, n, A, x, incx))                                           \
  X(P##trsv, dense<solveTriangle>,                                             \
    (cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, I n,  \
     const T *A, I lda, T *x, I incx),                                         \
    (uplo, op, diag, n, A, lda, x, incx))                                      \
  X(P##tbsv, banded<solveTriangle>,                                            \
    (cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, I n,  \
     I k, const T *A, I lda, T *x, I incx),                                    \
    (uplo, op, diag, n, k, A, lda, x, incx))                                   \
  X(P##tpsv, packed<solveTriangle>,                                            \
    (cublasFillMode_t uplo, cublasOperation_t op, cublasDiagType_t diag, I n,  \
     const T *A, T *x, I incx),                                                \
    (uplo, op, diag, n, A, x, incx))                                           \
  X(P##syr, syr<SYMMETRIC>,                                                    \
    (cublasFillMode_t uplo, I n, const T *alpha, const T *x, I incx, T *A,     \
     I lda),                                                                   \
    (uplo, n, alpha, x, incx, A, lda))                                         \
  X(P##syr2, syr2<SYMMETRIC>,                                                  \
    (cublasFillMode_t uplo, I n, const T *alpha, const T *x, I incx,           \
     const T *y, I incy, T *A, I lda),                                         \
    (uplo, n, alpha, x, incx, y, incy, A, lda))

/* These are for symmetric real matrices, or Hermitian complex ones. */
#define __CUCLID_BLAS2_MIRRORED(X, I, P, T, R)                                 \
  X(P##bmv, sbmv,                                                              \
    (cublasFillMode_t uplo, I n, I k, const T *alpha, const T *A, I lda,       \
     const T *x, I incx, const T *beta, T *y, I incy),                         \
    (uplo, n, k, alpha, A, lda, x, incx, beta, y, incy))                       \
  X(P##pmv, spmv,                                                              \
    (cublasFillMode_t uplo, I n, const T *alpha, const T *A, const T *x,       \
     I incx, const T *beta, T *y, I incy),                                     \
    (uplo, n, alpha, A, x, incx, beta, y, incy))                               \
  X(P##pr, spr,                                                                \
    (cublasFillMode_t uplo, I n, const R *alpha, const T *x, I incx, T *A),    \
    (uplo, n, alpha, x, incx, A))                                              \
  X(P##pr2, spr2,                                                              \
    (cublasFillMode_t uplo, I n, const T *alpha, const T *x, I incx,           \
     const T *y, I incy, T *A),                                                \
    (uplo, n, alpha, x, incx, y, incy, A))

#define __CUCLID_BLAS2_GER(X, I, Name, T, Conjugates)                          \
  X(Name, ger<Conjugates>,                                                     \
    (I m, I n, const T *alpha, const T *x, I incx, const T *y, I incy, T *A,   \
     I lda),                                                                   \
    (m, n, alpha, x, incx, y, incy, A, lda))

#define __CUCLID_BLAS2_COMPLEX(X, I, P, T, R)                                  \
  __CUCLID_BLAS2_MIRRORED(X, I, P##h, T, R)                                    \
  __CUCLID_BLAS2_GER(X, I, P##geru, T, false)                                  \
  __CUCLID_BLAS2_GER(X, I, P##gerc, T, true)                                   \
  X(P##hemv, symv<HERMITIAN>,                                                  \
    (cublasFillMode_t uplo, I n, const T *alpha, const T *A, I lda,            \
     const T *x, I incx, const T *beta, T *y, I incy),                         \
    (uplo, n, alpha, A, lda, x, incx, beta, y, incy))                          \
  X(P##her, syr<HERMITIAN>,                                                    \
    (cublasFillMode_t uplo, I n, const R *alpha, const T *x, I incx, T *A,     \
     I lda),                                                                   \
    (uplo, n, alpha, x, incx, A, lda))                                         \
  X(P##her2, syr2<HERMITIAN>,                                                  \
    (cublasFillMode_t uplo, I n, const T *alpha, const T *x, I incx,           \
     const T *y, I incy, T *A, I lda),                                         \
    (uplo, n, alpha, x, incx, y, incy, A, lda))

#define __CUCLID_BLAS2_REAL(X, I, P, T)                                        \
  __CUCLID_BLAS2_MIRRORED(X, I, P##s, T, T)                                    \
  __CUCLID_BLAS2_GER(X, I, P##ger, T, false)

#define __CUCLID_BLAS2(X, I)                                                   \
  __CUCLID_BLAS2_ANY(X, I, S, float)                                           \
  __CUCLID_BLAS2_ANY(X, I, D, double)                                          \
  __CUCLID_BLAS2_ANY(X, I, C, cuComplex)                                       \
  __CUCLID_BLAS2_ANY(X, I, Z, cuDoubleComplex)                                 \
  __CUCLID_BLAS2_REAL(X, I, S, float)                                          \
  __CUCLID_BLAS2_REAL(X, I, D, double)                                         \
  __CUCLID_BLAS2_COMPLEX(X, I, C, cuComplex, float)                            \
  __CUCLID_BLAS2_COMPLEX(X, I, Z, cuDoubleComplex, double)

#define __CUCLID_BLAS2_BATCHED(X, I, P, T)                                     \
  X(P##gemvBatched, gemvBatched,                                               \
    (cublasOperation_t op, I m, I n, const T *alpha, const T *const *A, I lda, \
     const T *const *x, I incx, const T *beta, T *const *y, I incy, I count),  \
    (op, m, n, alpha, A, lda, x, incx, beta, y, incy, count))                  \
  X(P##gemvStridedBatched, gemvStrided,                                        \
    (cublasOperation_t op, I m, I n, const T *alpha, const T *A, I lda,        \
     long long strideA, const T *x, I incx, long long strideX, const T *beta,  \
     T *y, I incy, long long strideY, I count),                                \
    (op, m, n, alpha, A, lda, strideA, x, incx, strideX, beta, y, incy,        \
     strideY, count))

#define __CUCLID_BLAS2_MORE(X, I)                                              \
  __CUCLID_BLAS2_BATCHED(X, I, S, float)                                       \
  __CUCLID_BLAS2_BATCHED(X, I, D, double)                                      \
  __CUCLID_BLAS2_BATCHED(X, I, C, cuComplex)                                   \
  __CUCLID_BLAS2_BATCHED(X, I, Z, cuDoubleComplex)

/* clang-format on */

#endif
