/* The matrix-matrix routines. cublas_api.h explains the rows. */
#ifndef CUCLID_BLAS_LEVEL3_H
#define CUCLID_BLAS_LEVEL3_H

/* clang-format off */
#define __CUCLID_BLAS3_GEMM(X, I, Name, T)                                     \
  X(Name, gemm,                                                                \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, I k,              \
     const T *alpha, const T *A, I lda, const T *B, I ldb, const T *beta,      \
     T *C, I ldc),                                                             \
    (opA, opB, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc))

#define __CUCLID_BLAS3_ANY(X, I, P, T)                                         \
  __CUCLID_BLAS3_GEMM(X, I, P##gemm, T)                                        \
  X(P##symm, symm<SYMMETRIC>,                                                  \
    (cublasSideMode_t side, cublasFillMode_t uplo, I m, I n, const T *alpha,   \
     const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc),        \
    (side, uplo, m, n, alpha, A, lda, B, ldb, beta, C, ldc))                   \
  X(P##syrk, syrk<SYMMETRIC>,                                                  \
    (cublasFillMode_t uplo, cublasOperation_t op, I n, I k, const T *alpha,    \
     const T *A, I lda, const T *beta, T *C, I ldc),                           \
    (uplo, op, n, k, alpha, A, lda, beta, C, ldc))                             \
  X(P##syr2k, syr2k<SYMMETRIC>,                                                \
    (cublasFillMode_t uplo, cublasOperation_t op, I n, I k, const T *alpha,    \
     const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc),        \
    (uplo, op, n, k, alpha, A, lda, B, ldb, beta, C, ldc))                     \
  X(P##trmm, trmm,                                                             \
    (cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op,       \
     cublasDiagType_t diag, I m, I n, const T *alpha, const T *A, I lda,       \
     const T *B, I ldb, T *C, I ldc),                                          \
    (side, uplo, op, diag, m, n, alpha, A, lda, B, ldb, C, ldc))               \
  X(P##trsm, trsm,                                                             \
    (cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op,       \
     cublasDiagType_t diag, I m, I n, const T *alpha, const T *A, I lda, T *B, \
     I ldb),                                                                   \
    (side, uplo, op, diag, m, n, alpha, A, lda, B, ldb))

#define __CUCLID_BLAS3_COMPLEX(X, I, P, T, R)                                  \
  X(P##hemm, symm<HERMITIAN>,                                                  \
    (cublasSideMode_t side, cublasFillMode_t uplo, I m, I n, const T *alpha,   \
     const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc),        \
    (side, uplo, m, n, alpha, A, lda, B, ldb, beta, C, ldc))                   \
  X(P##herk, syrk<HERMITIAN>,                                                  \
    (cublasFillMode_t uplo, cublasOperation_t op, I n, I k, const R *alpha,    \
     const T *A, I lda, const R *beta, T *C, I ldc),                           \
    (uplo, op, n, k, alpha, A, lda, beta, C, ldc))                             \
  X(P##her2k, syr2k<HERMITIAN>,                                                \
    (cublasFillMode_t uplo, cublasOperation_t op, I n, I k, const T *alpha,    \
     const T *A, I lda, const T *B, I ldb, const R *beta, T *C, I ldc),        \
    (uplo, op, n, k, alpha, A, lda, B, ldb, beta, C, ldc))

#define __CUCLID_BLAS3(X, I)                                                   \
  __CUCLID_BLAS3_ANY(X, I, S, float)                                           \
  __CUCLID_BLAS3_ANY(X, I, D, double)                                          \
  __CUCLID_BLAS3_ANY(X, I, C, cuComplex)                                       \
  __CUCLID_BLAS3_ANY(X, I, Z, cuDoubleComplex)                                 \
  __CUCLID_BLAS3_COMPLEX(X, I, C, cuComplex, float)                            \
  __CUCLID_BLAS3_COMPLEX(X, I, Z, cuDoubleComplex, double)

#define __CUCLID_BLAS3_BATCHED(X, I, Name, T)                                  \
  X(Name##Batched, gemmBatched,                                                \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, I k,              \
     const T *alpha, const T *const *A, I lda, const T *const *B, I ldb,       \
     const T *beta, T *const *C, I ldc, I count),                              \
    (opA, opB, m, n, k, alpha, A, lda, B, ldb, beta, C, ldc, count))           \
  X(Name##StridedBatched, gemmStrided,                                         \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, I k,              \
     const T *alpha, const T *A, I lda, long long strideA, const T *B, I ldb,  \
     long long strideB, const T *beta, T *C, I ldc, long long strideC,         \
     I count),                                                                 \
    (opA, opB, m, n, k, alpha, A, lda, strideA, B, ldb, strideB, beta, C, ldc, \
     strideC, count))

#define __CUCLID_BLAS3_MORE_ANY(X, I, P, T)                                    \
  __CUCLID_BLAS3_BATCHED(X, I, P##gemm, T)                                     \
  X(P##syrkx, syrkx<SYMMETRIC>,                                                \
    (cublasFillMode_t uplo, cublasOperation_t op, I n, I k, const T *alpha,    \
     const T *A, I lda, const T *B, I ldb, const T *beta, T *C, I ldc),        \
    (uplo, op, n, k, alpha, A, lda, B, ldb, beta, C, ldc))                     \
  X(P##trsmBatched, trsmBatched,                                               \
    (cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t op,       \
     cublasDiagType_t diag, I m, I n, const T *alpha, const T *const *A,       \
     I lda, T *const *B, I ldb, I count),                                      \
    (side, uplo, op, diag, m, n, alpha, A, lda, B, ldb, count))                \
  X(P##geam, geam,                                                             \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, const T *alpha,   \
     const T *A, I lda, const T *beta, const T *B, I ldb, T *C, I ldc),        \
    (opA, opB, m, n, alpha, A, lda, beta, B, ldb, C, ldc))                     \
  X(P##dgmm, dgmm,                                                             \
    (cublasSideMode_t side, I m, I n, const T *A, I lda, const T *x, I incx,   \
     T *C, I ldc),                                                             \
    (side, m, n, A, lda, x, incx, C, ldc))                                     \
  X(P##tpttr, tpttr,                                                           \
    (cublasFillMode_t uplo, I n, const T *AP, T *A, I lda),                    \
    (uplo, n, AP, A, lda))                                                     \
  X(P##trttp, trttp,                                                           \
    (cublasFillMode_t uplo, I n, const T *A, I lda, T *AP),                    \
    (uplo, n, A, lda, AP))

#define __CUCLID_BLAS3_MORE_COMPLEX(X, I, P, T, R)                             \
  __CUCLID_BLAS3_GEMM(X, I, P##gemm3m, T)                                      \
  X(P##herkx, syrkx<HERMITIAN>,                                                \
    (cublasFillMode_t uplo, cublasOperation_t op, I n, I k, const T *alpha,    \
     const T *A, I lda, const T *B, I ldb, const R *beta, T *C, I ldc),        \
    (uplo, op, n, k, alpha, A, lda, B, ldb, beta, C, ldc))

/* `Compute` is cublasComputeType_t or, as before CUDA 11, cudaDataType. */
#define __CUCLID_BLAS3_EX(X, I, Compute)                                       \
  X(GemmEx, gemmEx,                                                            \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, I k,              \
     const void *alpha, const void *A, cudaDataType aType, I lda,              \
     const void *B, cudaDataType bType, I ldb, const void *beta, void *C,      \
     cudaDataType cType, I ldc, Compute compute, cublasGemmAlgo_t algo),       \
    (opA, opB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType,   \
     ldc, compute, algo))                                                      \
  X(GemmBatchedEx, gemmBatchedEx,                                              \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, I k,              \
     const void *alpha, const void *const *A, cudaDataType aType, I lda,       \
     const void *const *B, cudaDataType bType, I ldb, const void *beta,        \
     void *const *C, cudaDataType cType, I ldc, I count, Compute compute,      \
     cublasGemmAlgo_t algo),                                                   \
    (opA, opB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType,   \
     ldc, count, compute, algo))                                               \
  X(GemmStridedBatchedEx, gemmStridedEx,                                       \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, I k,              \
     const void *alpha, const void *A, cudaDataType aType, I lda,              \
     long long strideA, const void *B, cudaDataType bType, I ldb,              \
     long long strideB, const void *beta, void *C, cudaDataType cType, I ldc,  \
     long long strideC, I count, Compute compute, cublasGemmAlgo_t algo),      \
    (opA, opB, m, n, k, alpha, A, aType, lda, strideA, B, bType, ldb, strideB, \
     beta, C, cType, ldc, strideC, count, compute, algo))

#define __CUCLID_BLAS3_MORE(X, I)                                              \
  __CUCLID_BLAS3_MORE_ANY(X, I, S, float)                                      \
  __CUCLID_BLAS3_MORE_ANY(X, I, D, double)                                     \
  __CUCLID_BLAS3_MORE_ANY(X, I, C, cuComplex)                                  \
  __CUCLID_BLAS3_MORE_ANY(X, I, Z, cuDoubleComplex)                            \
  __CUCLID_BLAS3_MORE_COMPLEX(X, I, C, cuComplex, float)                       \
  __CUCLID_BLAS3_MORE_COMPLEX(X, I, Z, cuDoubleComplex, double)                \
  __CUCLID_BLAS3_BATCHED(X, I, Cgemm3m, cuComplex)                             \
  __CUCLID_BLAS3_GEMM(X, I, Hgemm, struct __half)                              \
  __CUCLID_BLAS3_BATCHED(X, I, Hgemm, struct __half)                           \
  __CUCLID_BLAS3_EX(X, I, cublasComputeType_t)                                 \
  X(SgemmEx, typedGemmEx,                                                      \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, I k,              \
     const float *alpha, const void *A, cudaDataType aType, I lda,             \
     const void *B, cudaDataType bType, I ldb, const float *beta, void *C,     \
     cudaDataType cType, I ldc),                                               \
    (opA, opB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType,   \
     ldc))                                                                     \
  X(CgemmEx, typedGemmEx,                                                      \
    (cublasOperation_t opA, cublasOperation_t opB, I m, I n, I k,              \
     const cuComplex *alpha, const void *A, cudaDataType aType, I lda,         \
     const void *B, cudaDataType bType, I ldb, const cuComplex *beta, void *C, \
     cudaDataType cType, I ldc),                                               \
    (opA, opB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType,   \
     ldc))

/* clang-format on */

#endif
