// What the cuBLAS cases share. Operands lie in one pool of small whole numbers, so results are exact, and a checksum of
// the whole pool also shows a stray write. With -DDOUBLE the cases test the D and Z routines, and print the same.
#pragma once

#include <cublas_v2.h>

#include <cmath>
#include <cstdio>
#include <vector>

#ifdef DOUBLE
typedef double Real;
typedef cuDoubleComplex Complex;
#define S(name) cublasD##name
#define C(name) cublasZ##name
#define PICK(single, twice) cublas##twice
#else
typedef float Real;
typedef cuComplex Complex;
#define S(name) cublasS##name
#define C(name) cublasC##name
#define PICK(single, twice) cublas##single
#endif

const cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T, H = CUBLAS_OP_C;
const cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER, UPPER = CUBLAS_FILL_MODE_UPPER;
const cublasSideMode_t LEFT = CUBLAS_SIDE_LEFT, RIGHT = CUBLAS_SIDE_RIGHT;
const cublasDiagType_t UNIT = CUBLAS_DIAG_UNIT, NON_UNIT = CUBLAS_DIAG_NON_UNIT;

const Real zero = 0, two = 2, minus = -3;
const Complex czero = {0, 0}, ctwo = {2, 1}, cminus = {-1, 3};

inline unsigned hash32(unsigned x) {
  x = (x ^ (x >> 15)) * 0x2c1b3c6du + 0x9e3779b9u;
  return (((x ^ (x >> 13)) * 0x297a2d39u) >> 3) ^ x;
}

// The pool has six parts. `a`, `b` and `c` hold any numbers; `nans` is all NaN; every element of `units` (real) and of
// `cunits` (complex) has magnitude 1, so their triangles can be solved exactly.
#ifndef PART
#define PART 2048
#endif
static cublasHandle_t h;
static Real *pool, *a, *b, *c, *nans, *units;
static Complex *ca, *cb, *cc, *cnans, *cunits;
static std::vector<Real> initial(6 * PART);

inline void reset() { cudaMemcpy(pool, initial.data(), initial.size() * sizeof(Real), cudaMemcpyDefault); }

inline void setUp(bool managed = false) {
  for (int i = 0; i < PART; i++) {
    for (int part = 0; part < 3; part++) initial[part * PART + i] = int(hash32(part * PART + i) % 9) - 4;
    initial[3 * PART + i] = NAN;
    initial[4 * PART + i] = hash32(i) % 2 ? 1 : -1;
    initial[5 * PART + i] = hash32(i / 2 + 7) % 2 == i % 2u ? initial[4 * PART + i] : 0;
  }
  size_t bytes = initial.size() * sizeof(Real);
  managed ? cudaMallocManaged(&pool, bytes) : cudaMalloc(&pool, bytes);
  a = pool + 2, b = a + PART, c = b + PART, nans = c + PART, units = nans + PART;
  ca = (Complex *)a, cb = (Complex *)b, cc = (Complex *)c, cnans = (Complex *)nans, cunits = (Complex *)(units + PART);
  reset();
  if (!h) cublasCreate(&h);
}

inline unsigned poolChecksum() {
  std::vector<Real> now(initial.size());
  cudaMemcpy(now.data(), pool, now.size() * sizeof(Real), cudaMemcpyDefault);
  unsigned sum = 17;
  for (Real value : now) sum = sum * 1000003u + (std::isnan(value) ? 777 : (unsigned)llrint(value * 4));
  return sum;
}

// Prints the status of a call, and what it did to the pool.
#define SHOW(...) show(#__VA_ARGS__, __VA_ARGS__)
inline void show(const char *call, cublasStatus_t status) {
  printf("%d %08x %s\n", status, poolChecksum(), call);
  reset();
}

// The same, summed over each `op`, `uplo`, `side` and `diag`.
#define SHOW_ALL(...) \
  showAll(#__VA_ARGS__, [&](cublasOperation_t op, cublasFillMode_t uplo, cublasSideMode_t side, cublasDiagType_t diag) { \
    return __VA_ARGS__; \
  })
template <class Call> void showAll(const char *text, Call call) {
  unsigned statuses = 0, sum = 0;
  for (int i = 0; i < 24; i++) {
    statuses |= call(cublasOperation_t(i / 8), cublasFillMode_t(i & 1), cublasSideMode_t(i >> 1 & 1),
                     cublasDiagType_t(i >> 2 & 1));
    sum = sum * 31 + poolChecksum();
    reset();
  }
  printf("%d %08x %s\n", statuses, sum, text);
}
