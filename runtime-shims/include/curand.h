/* cuRAND's host API; link with -lcurand. Valid C and C++. */
#ifndef CURAND_H_
#define CURAND_H_

#include "cuda_runtime.h"

#define CURANDAPI
#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VERSION 10400

typedef enum curandStatus {
  CURAND_STATUS_SUCCESS = 0,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

typedef enum curandRngType {
  CURAND_RNG_TEST = 0,
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW = 101,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937 = 142,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;

typedef enum curandOrdering {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT,
  CURAND_ORDERING_PSEUDO_SEEDED,
  CURAND_ORDERING_PSEUDO_LEGACY,
  CURAND_ORDERING_PSEUDO_DYNAMIC,
  CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;

typedef enum curandDirectionVectorSet {
  CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6,
  CURAND_DIRECTION_VECTORS_64_JOEKUO6,
  CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6
} curandDirectionVectorSet_t;

typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
typedef struct curandGenerator_st *curandGenerator_t;
typedef struct curandDiscreteDistribution_st *curandDiscreteDistribution_t;

#pragma GCC visibility push(default)
#ifdef __cplusplus
extern "C" {
#endif

curandStatus_t curandCreateGenerator(curandGenerator_t *, curandRngType_t);
curandStatus_t curandCreateGeneratorHost(curandGenerator_t *, curandRngType_t);
curandStatus_t curandDestroyGenerator(curandGenerator_t);
curandStatus_t curandGetVersion(int *version);
curandStatus_t curandGetProperty(libraryPropertyType, int *value);

curandStatus_t curandSetStream(curandGenerator_t, cudaStream_t);
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t,
                                                  unsigned long long seed);
curandStatus_t curandSetGeneratorOffset(curandGenerator_t,
                                        unsigned long long offset);
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t, curandOrdering_t);
curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t,
                                                       unsigned dimensions);

curandStatus_t curandGenerateSeeds(curandGenerator_t);
curandStatus_t curandGenerate(curandGenerator_t, unsigned *out, size_t n);
curandStatus_t curandGenerateLongLong(curandGenerator_t,
                                      unsigned long long *out, size_t n);
curandStatus_t curandGenerateUniform(curandGenerator_t, float *out, size_t n);
curandStatus_t curandGenerateUniformDouble(curandGenerator_t, double *out,
                                           size_t n);
curandStatus_t curandGenerateNormal(curandGenerator_t, float *out, size_t n,
                                    float mean, float stddev);
curandStatus_t curandGenerateNormalDouble(curandGenerator_t, double *out,
                                          size_t n, double mean, double stddev);
curandStatus_t curandGenerateLogNormal(curandGenerator_t, float *out, size_t n,
                                       float mean, float stddev);
curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t, double *out,
                                             size_t n, double mean,
                                             double stddev);
curandStatus_t curandGeneratePoisson(curandGenerator_t, unsigned *out, size_t n,
                                     double mean);
curandStatus_t curandCreatePoissonDistribution(double mean,
                                               curandDiscreteDistribution_t *);
curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t);

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **vectors,
                                           curandDirectionVectorSet_t);
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **vectors,
                                           curandDirectionVectorSet_t);

/* These constants are NVIDIA's own, so the functions are not defined: a
 * program that calls one fails to link, unless it has --missing=abort. */
curandStatus_t curandGetScrambleConstants32(unsigned **constants);
curandStatus_t curandGetScrambleConstants64(unsigned long long **constants);

/* Nor are these, which stand for the generators and choices that we lack. */
int curandChoice_CURAND_RNG_PSEUDO_MTGP32(void);
int curandChoice_CURAND_RNG_PSEUDO_MT19937(void);
int curandChoice_CURAND_RNG_QUASI_SCRAMBLED_SOBOL32(void);
int curandChoice_CURAND_RNG_QUASI_SCRAMBLED_SOBOL64(void);
int curandChoice_CURAND_ORDERING_PSEUDO_SEEDED(void);
int curandChoice_CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6(void);
int curandChoice_CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6(void);

#ifdef __cplusplus
}
#endif
#pragma GCC visibility pop

/* A call whose argument is such a constant calls that function first. One whose
 * argument is known only later returns an error. */
#ifndef __CUCLID_DEFINES_CURAND
#define __CUCLID_LACKS(value, Name)                                            \
  (__builtin_constant_p((value) == Name) && (value) == Name                    \
       ? (void)curandChoice_##Name()                                           \
       : (void)0)
#define __CUCLID_GENERATOR(type)                                               \
  (__CUCLID_LACKS(type, CURAND_RNG_PSEUDO_MTGP32),                             \
   __CUCLID_LACKS(type, CURAND_RNG_PSEUDO_MT19937),                            \
   __CUCLID_LACKS(type, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32),                   \
   __CUCLID_LACKS(type, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64), type)
#define curandCreateGenerator(result, ...)                                     \
  curandCreateGenerator(result, __CUCLID_GENERATOR((__VA_ARGS__)))
#define curandCreateGeneratorHost(result, ...)                                 \
  curandCreateGeneratorHost(result, __CUCLID_GENERATOR((__VA_ARGS__)))
#define __CUCLID_CHOICE(value, Lacking) (__CUCLID_LACKS(value, Lacking), value)
#define curandSetGeneratorOrdering(generator, ...)                             \
  curandSetGeneratorOrdering(                                                  \
      generator,                                                               \
      __CUCLID_CHOICE((__VA_ARGS__), CURAND_ORDERING_PSEUDO_SEEDED))
#define curandGetDirectionVectors32(vectors, ...)                              \
  curandGetDirectionVectors32(                                                 \
      vectors, __CUCLID_CHOICE((__VA_ARGS__),                                  \
                               CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6))
#define curandGetDirectionVectors64(vectors, ...)                              \
  curandGetDirectionVectors64(                                                 \
      vectors, __CUCLID_CHOICE((__VA_ARGS__),                                  \
                               CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6))
#endif

#endif
