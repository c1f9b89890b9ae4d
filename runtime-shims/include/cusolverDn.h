/* Cuclid has no cuSOLVER. Its commonest dense calls are declared, so that a
 * program which rarely reaches them builds with --missing=abort. Where a build
 * names NVIDIA's own header, that one is read. */
#if __has_include_next(<cusolverDn.h>)
#include_next <cusolverDn.h>
#elif !defined(CUCLID_CUSOLVERDN_H)
#define CUCLID_CUSOLVERDN_H

#include "cublas_v2.h"

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef struct syevjInfo *syevjInfo_t;

typedef enum {
  CUSOLVER_STATUS_SUCCESS,
  CUSOLVER_STATUS_NOT_INITIALIZED,
  CUSOLVER_STATUS_ALLOC_FAILED,
  CUSOLVER_STATUS_INVALID_VALUE,
  CUSOLVER_STATUS_ARCH_MISMATCH,
  CUSOLVER_STATUS_MAPPING_ERROR,
  CUSOLVER_STATUS_EXECUTION_FAILED,
  CUSOLVER_STATUS_INTERNAL_ERROR,
  CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
  CUSOLVER_STATUS_NOT_SUPPORTED
} cusolverStatus_t;

typedef enum {
  CUSOLVER_EIG_MODE_NOVECTOR,
  CUSOLVER_EIG_MODE_VECTOR
} cusolverEigMode_t;

#ifdef __cplusplus
extern "C" {
#endif

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *handle);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle);
cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t, cudaStream_t stream);
cusolverStatus_t cusolverDnCreateSyevjInfo(syevjInfo_t *settings);
cusolverStatus_t cusolverDnDestroySyevjInfo(syevjInfo_t settings);

#define __CUCLID_SOLVER(Name, ...)                                             \
  cusolverStatus_t cusolverDn##Name(cusolverDnHandle_t, __VA_ARGS__);

/* `Eigen` is the letter with "sy" or "he", and `Real` the type of a modulus. */
#define __CUCLID_SOLVERS(Letter, Eigen, T, Real)                               \
  __CUCLID_SOLVER(Letter##potrf_bufferSize, cublasFillMode_t, int, T *, int,   \
                  int *)                                                       \
  __CUCLID_SOLVER(Letter##potrf, cublasFillMode_t, int, T *, int, T *, int,    \
                  int *)                                                       \
  __CUCLID_SOLVER(Letter##potrs, cublasFillMode_t, int, int, const T *, int,   \
                  T *, int, int *)                                             \
  __CUCLID_SOLVER(Letter##getrf_bufferSize, int, int, T *, int, int *)         \
  __CUCLID_SOLVER(Letter##getrf, int, int, T *, int, T *, int *, int *)        \
  __CUCLID_SOLVER(Letter##getrs, cublasOperation_t, int, int, const T *, int,  \
                  const int *, T *, int, int *)                                \
  __CUCLID_SOLVER(Letter##gesvd_bufferSize, int, int, int *)                   \
  __CUCLID_SOLVER(Letter##gesvd, signed char, signed char, int, int, T *, int, \
                  Real *, T *, int, T *, int, T *, int, Real *, int *)         \
  __CUCLID_EIGEN(Eigen##evd, T, Real, int *)                                   \
  __CUCLID_EIGEN(Eigen##evj, T, Real, int *, syevjInfo_t)                      \
  __CUCLID_EIGEN(Eigen##evjBatched, T, Real, int *, syevjInfo_t, int)

#define __CUCLID_EIGEN(Name, T, Real, ...)                                     \
  __CUCLID_SOLVER(Name##_bufferSize, cusolverEigMode_t, cublasFillMode_t, int, \
                  const T *, int, const Real *, __VA_ARGS__)                   \
  __CUCLID_SOLVER(Name, cusolverEigMode_t, cublasFillMode_t, int, T *, int,    \
                  Real *, T *, int, __VA_ARGS__)

__CUCLID_SOLVERS(S, Ssy, float, float)
__CUCLID_SOLVERS(D, Dsy, double, double)
__CUCLID_SOLVERS(C, Che, cuComplex, float)
__CUCLID_SOLVERS(Z, Zhe, cuDoubleComplex, double)

#ifdef __cplusplus
}
#endif

#endif
