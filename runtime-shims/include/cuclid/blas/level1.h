/* The vector routines. cublas_api.h explains the rows. */
#ifndef CUCLID_BLAS_LEVEL1_H
#define CUCLID_BLAS_LEVEL1_H

/* clang-format off */
#define __CUCLID_BLAS1_ANY(X, I, P, T, R, Magnitude, Index)                    \
  X(P##axpy, axpy,                                                             \
    (I n, const T *alpha, const T *x, I incx, T *y, I incy),                   \
    (n, alpha, x, incx, y, incy))                                              \
  X(P##scal, scal,                                                             \
    (I n, const T *alpha, T *x, I incx),                                       \
    (n, alpha, x, incx))                                                       \
  X(P##copy, copy,                                                             \
    (I n, const T *x, I incx, T *y, I incy),                                   \
    (n, x, incx, y, incy))                                                     \
  X(P##swap, swap,                                                             \
    (I n, T *x, I incx, T *y, I incy),                                         \
    (n, x, incx, y, incy))                                                     \
  X(P##rot, rot,                                                               \
    (I n, T *x, I incx, T *y, I incy, const R *c, const T *s),                 \
    (n, x, incx, y, incy, c, s))                                               \
  X(P##rotg, rotg,                                                             \
    (T *a, T *b, R *c, T *s),                                                  \
    (a, b, c, s))                                                              \
  X(Magnitude##nrm2, measure<NORM>,                                            \
    (I n, const T *x, I incx, R *result),                                      \
    (n, x, incx, result))                                                      \
  X(Magnitude##asum, measure<SUM_OF_MAGNITUDES>,                               \
    (I n, const T *x, I incx, R *result),                                      \
    (n, x, incx, result))                                                      \
  X(Index##amax, measure<LARGEST>,                                             \
    (I n, const T *x, I incx, I *result),                                      \
    (n, x, incx, result))                                                      \
  X(Index##amin, measure<SMALLEST>,                                            \
    (I n, const T *x, I incx, I *result),                                      \
    (n, x, incx, result))

#define __CUCLID_BLAS1_REAL(X, I, P, T)                                        \
  X(P##dot, dot<false>,                                                        \
    (I n, const T *x, I incx, const T *y, I incy, T *result),                  \
    (n, x, incx, y, incy, result))                                             \
  X(P##rotm, rotm,                                                             \
    (I n, T *x, I incx, T *y, I incy, const T *param),                         \
    (n, x, incx, y, incy, param))                                              \
  X(P##rotmg, rotmg,                                                           \
    (T *d1, T *d2, T *x, const T *y, T *param),                                \
    (d1, d2, x, y, param))

#define __CUCLID_BLAS1_COMPLEX(X, I, P, T, R, ByReal)                          \
  X(P##dotu, dot<false>,                                                       \
    (I n, const T *x, I incx, const T *y, I incy, T *result),                  \
    (n, x, incx, y, incy, result))                                             \
  X(P##dotc, dot<true>,                                                        \
    (I n, const T *x, I incx, const T *y, I incy, T *result),                  \
    (n, x, incx, y, incy, result))                                             \
  X(ByReal##scal, scal,                                                        \
    (I n, const R *alpha, T *x, I incx),                                       \
    (n, alpha, x, incx))                                                       \
  X(ByReal##rot, rot,                                                          \
    (I n, T *x, I incx, T *y, I incy, const R *c, const R *s),                 \
    (n, x, incx, y, incy, c, s))

#define __CUCLID_BLAS1(X, I)                                                   \
  __CUCLID_BLAS1_ANY(X, I, S, float, float, S, Is)                             \
  __CUCLID_BLAS1_ANY(X, I, D, double, double, D, Id)                           \
  __CUCLID_BLAS1_ANY(X, I, C, cuComplex, float, Sc, Ic)                        \
  __CUCLID_BLAS1_ANY(X, I, Z, cuDoubleComplex, double, Dz, Iz)                 \
  __CUCLID_BLAS1_REAL(X, I, S, float)                                          \
  __CUCLID_BLAS1_REAL(X, I, D, double)                                         \
  __CUCLID_BLAS1_COMPLEX(X, I, C, cuComplex, float, Cs)                        \
  __CUCLID_BLAS1_COMPLEX(X, I, Z, cuDoubleComplex, double, Zd)

#define __CUCLID_BLAS1_MORE(X, I)                                              \
  X(AxpyEx, axpyEx,                                                            \
    (I n, const void *alpha, cudaDataType alphaType, const void *x,            \
     cudaDataType xType, I incx, void *y, cudaDataType yType, I incy,          \
     cudaDataType computeType),                                                \
    (n, alpha, alphaType, x, xType, incx, y, yType, incy, computeType))        \
  X(ScalEx, scalEx,                                                            \
    (I n, const void *alpha, cudaDataType alphaType, void *x,                  \
     cudaDataType xType, I incx, cudaDataType computeType),                    \
    (n, alpha, alphaType, x, xType, incx, computeType))                        \
  X(DotEx, dotEx<false>,                                                       \
    (I n, const void *x, cudaDataType xType, I incx, const void *y,            \
     cudaDataType yType, I incy, void *result, cudaDataType resultType,        \
     cudaDataType computeType),                                                \
    (n, x, xType, incx, y, yType, incy, result, resultType, computeType))      \
  X(DotcEx, dotEx<true>,                                                       \
    (I n, const void *x, cudaDataType xType, I incx, const void *y,            \
     cudaDataType yType, I incy, void *result, cudaDataType resultType,        \
     cudaDataType computeType),                                                \
    (n, x, xType, incx, y, yType, incy, result, resultType, computeType))      \
  X(Nrm2Ex, measureEx<NORM>,                                                   \
    (I n, const void *x, cudaDataType xType, I incx, void *result,             \
     cudaDataType resultType, cudaDataType computeType),                       \
    (n, x, xType, incx, result, resultType, computeType))                      \
  X(AsumEx, measureEx<SUM_OF_MAGNITUDES>,                                      \
    (I n, const void *x, cudaDataType xType, I incx, void *result,             \
     cudaDataType resultType, cudaDataType computeType),                       \
    (n, x, xType, incx, result, resultType, computeType))

/* clang-format on */

#endif
