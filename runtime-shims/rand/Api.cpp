// The entry points of cuRAND's host API.
#define __CUCLID_DEFINES_CURAND
#include "LibraryApi.h"
#include "Poisson.h"
#include "Sequence.h"
#include "Sobol.h"

#include <curand_kernel.h>

using namespace cuclid;
using namespace cuclid::rand;

struct curandGenerator_st {
  /// Shared with the graphs that have captured a call.
  std::shared_ptr<Sequence> Values;
  bool IsOnHost;
  cudaStream_t Stream = nullptr;
};

namespace {

constexpr Failures<curandStatus_t> RuntimeFailures = {
    CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
    CURAND_STATUS_LAUNCH_FAILURE, CURAND_STATUS_LAUNCH_FAILURE};

template <class Function> curandStatus_t api(const Function &Body) {
  return libraryApi<CURAND_STATUS_ALLOCATION_FAILED>(Body);
}

template <class Function>
curandStatus_t api(curandGenerator_t Generator, const Function &Body) {
  return Generator ? api([&] { Body(*Generator->Values); })
                   : CURAND_STATUS_NOT_INITIALIZED;
}

constexpr char NoScrambling[] =
    "cuRAND's scrambled Sobol vectors are not supported; use the plain ones";

int engineOf(curandRngType_t Type) {
  switch (Type) {
  case CURAND_RNG_PSEUDO_DEFAULT:
  case CURAND_RNG_PSEUDO_XORWOW:
    return XORWOW;
  case CURAND_RNG_PSEUDO_MRG32K3A:
    return MRG32K3A;
  case CURAND_RNG_PSEUDO_PHILOX4_32_10:
    return PHILOX;
  case CURAND_RNG_QUASI_DEFAULT:
  case CURAND_RNG_QUASI_SOBOL32:
    return SOBOL32;
  case CURAND_RNG_QUASI_SOBOL64:
    return SOBOL64;
  case CURAND_RNG_PSEUDO_MTGP32:
  case CURAND_RNG_PSEUDO_MT19937:
    lack(CURAND_STATUS_TYPE_ERROR,
         "cuRAND's MTGP32 and MT19937 generators are not supported; use "
         "XORWOW, Philox or MRG32k3a");
  case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32:
  case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64:
    lack(CURAND_STATUS_TYPE_ERROR, NoScrambling);
  default:
    throw Refusal<curandStatus_t>{CURAND_STATUS_TYPE_ERROR};
  }
}

curandStatus_t createGenerator(curandGenerator_t *Result, curandRngType_t Type,
                               bool IsOnHost) {
  return api([&] {
    expect(Result, CURAND_STATUS_NOT_INITIALIZED);
    auto Values = std::make_shared<Sequence>(engineOf(Type));
    expect(IsOnHost || hasRuntime(), CURAND_STATUS_INITIALIZATION_FAILED);
    *Result = new curandGenerator_st{std::move(Values), IsOnHost};
  });
}

template <class Real>
curandStatus_t generate(curandGenerator_t Generator, Order<Real> Wanted) {
  return api(Generator, [&](Sequence &Values) {
    expect(Wanted.Distribution != BITS ||
               (sizeof(Real) == 8) == (Values.engine() == SOBOL64),
           CURAND_STATUS_TYPE_ERROR);
    expect(Wanted.Count % Values.granule(Wanted.Distribution) == 0,
           CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    if (Generator->IsOnHost)
      return Values.fillOnHost(Wanted);
    RuntimeFailures.check(takeTurn(
        Generator->Stream, [Wanted, Shared = Generator->Values](Commands &On) {
          Shared->fill(On, Wanted);
        }));
  });
}

void requirePoissonMean(double Mean) {
  expect(Mean > 0 && Mean <= 400000, CURAND_STATUS_OUT_OF_RANGE);
}

template <class Row>
curandStatus_t getVectors(Row **Result, curandDirectionVectorSet_t Asked,
                          curandDirectionVectorSet_t Plain) {
  return api([&] {
    if (Asked == Plain + 1)
      lack(CURAND_STATUS_OUT_OF_RANGE, NoScrambling);
    expect(Result && Asked == Plain, CURAND_STATUS_OUT_OF_RANGE);
    using Word = std::remove_extent_t<Row>;
    // Never destroyed: the program may keep the pointer.
    static auto &Table =
        *new std::vector(directionVectors<Word>(SobolDimensions));
    *Result = reinterpret_cast<Row *>(Table.data());
  });
}

} // namespace

curandStatus_t curandCreateGenerator(curandGenerator_t *Result,
                                     curandRngType_t Type) {
  return createGenerator(Result, Type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *Result,
                                         curandRngType_t Type) {
  return createGenerator(Result, Type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t Generator) {
  return api(Generator, [&](Sequence &) {
    if (Generator->IsOnHost || hasRuntime())
      delete Generator;
  });
}

curandStatus_t curandGetVersion(int *Version) {
  return api([&] {
    expect(Version, CURAND_STATUS_OUT_OF_RANGE);
    *Version = CURAND_VERSION;
  });
}

curandStatus_t curandGetProperty(libraryPropertyType Part, int *Value) {
  return api([&] {
    getVersionPart(Part, Value,
                   {CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH},
                   CURAND_STATUS_OUT_OF_RANGE);
  });
}

curandStatus_t curandSetStream(curandGenerator_t Generator,
                               cudaStream_t Stream) {
  return api(Generator, [&](Sequence &) { Generator->Stream = Stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t Generator,
                                                  unsigned long long Seed) {
  return api(Generator, [&](Sequence &Values) {
    expect(!Values.isQuasirandom(), CURAND_STATUS_TYPE_ERROR);
    Values.setSeed(Seed);
  });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t Generator,
                                        unsigned long long Offset) {
  return api(Generator, [&](Sequence &Values) { Values.setPosition(Offset); });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t Generator,
                                          curandOrdering_t Ordering) {
  return api(Generator, [&](Sequence &Values) {
    if (Values.isQuasirandom())
      return expect(Ordering == CURAND_ORDERING_QUASI_DEFAULT,
                    CURAND_STATUS_OUT_OF_RANGE);
    if (Ordering == CURAND_ORDERING_PSEUDO_SEEDED && Values.engine() == XORWOW)
      lack(CURAND_STATUS_OUT_OF_RANGE,
           "CURAND_ORDERING_PSEUDO_SEEDED is not supported; use the default");
    // The dynamic ordering is free to differ between devices.
    expect(Ordering == CURAND_ORDERING_PSEUDO_BEST ||
               Ordering == CURAND_ORDERING_PSEUDO_DEFAULT ||
               Ordering == CURAND_ORDERING_PSEUDO_LEGACY ||
               (Ordering == CURAND_ORDERING_PSEUDO_DYNAMIC &&
                !Generator->IsOnHost),
           CURAND_STATUS_OUT_OF_RANGE);
    Values.setLegacyOrder(Ordering == CURAND_ORDERING_PSEUDO_LEGACY);
  });
}

curandStatus_t
curandSetQuasiRandomGeneratorDimensions(curandGenerator_t Generator,
                                        unsigned Dimensions) {
  return api(Generator, [&](Sequence &Values) {
    expect(Values.isQuasirandom(), CURAND_STATUS_TYPE_ERROR);
    expect(Dimensions && Dimensions <= SobolDimensions,
           CURAND_STATUS_OUT_OF_RANGE);
    Values.setLanes(Dimensions);
  });
}

curandStatus_t curandGenerateSeeds(curandGenerator_t Generator) {
  return generate<float>(Generator, {nullptr, 0, UNIFORM});
}

curandStatus_t curandGenerate(curandGenerator_t Generator, unsigned *Out,
                              size_t Count) {
  return generate<float>(Generator, {Out, Count, BITS});
}

curandStatus_t curandGenerateLongLong(curandGenerator_t Generator,
                                      unsigned long long *Out, size_t Count) {
  return generate<double>(Generator, {Out, Count, BITS});
}

#define GENERATE(Real, Suffix)                                                 \
  curandStatus_t curandGenerateUniform##Suffix(curandGenerator_t Generator,    \
                                               Real *Out, size_t Count) {      \
    return generate<Real>(Generator, {Out, Count, UNIFORM});                   \
  }                                                                            \
  curandStatus_t curandGenerateNormal##Suffix(curandGenerator_t Generator,     \
                                              Real *Out, size_t Count,         \
                                              Real Mean, Real Deviation) {     \
    return generate<Real>(Generator, {Out, Count, NORMAL, Mean, Deviation});   \
  }                                                                            \
  curandStatus_t curandGenerateLogNormal##Suffix(curandGenerator_t Generator,  \
                                                 Real *Out, size_t Count,      \
                                                 Real Mean, Real Deviation) {  \
    return generate<Real>(Generator,                                           \
                          {Out, Count, LOG_NORMAL, Mean, Deviation});          \
  }
GENERATE(float, )
GENERATE(double, Double)

curandStatus_t curandGeneratePoisson(curandGenerator_t Generator, unsigned *Out,
                                     size_t Count, double Mean) {
  return api(Generator, [&](Sequence &Values) {
    requirePoissonMean(Mean);
    if (Values.isQuasirandom())
      lack(CURAND_STATUS_TYPE_ERROR,
           "curandGeneratePoisson needs a pseudorandom generator here");
    if (Generator->IsOnHost)
      return Values.fillPoissonOnHost(Out, Count, Mean);
    RuntimeFailures.check(takeTurn(
        Generator->Stream, [=, Shared = Generator->Values](Commands &On) {
          Shared->fillPoisson(On, Out, Count, Mean);
        }));
  });
}

curandStatus_t
curandCreatePoissonDistribution(double Mean,
                                curandDiscreteDistribution_t *Result) {
  return api([&] {
    expect(Result, CURAND_STATUS_NOT_INITIALIZED);
    requirePoissonMean(Mean);
    // The columns follow their header, in one allocation.
    std::vector<alias_column> Columns = poissonTable(Mean);
    size_t Bytes = Columns.size() * sizeof(alias_column);
    RuntimeFailures.check(cudaMalloc(Result, sizeof **Result + Bytes));
    auto *Copy = reinterpret_cast<alias_column *>(*Result + 1);
    curandDiscreteDistribution_st Header = {Mean, Columns.size(), Copy};
    RuntimeFailures.check(
        cudaMemcpy(*Result, &Header, sizeof Header, cudaMemcpyHostToDevice));
    RuntimeFailures.check(
        cudaMemcpy(Copy, Columns.data(), Bytes, cudaMemcpyHostToDevice));
  });
}

curandStatus_t
curandDestroyDistribution(curandDiscreteDistribution_t Unwanted) {
  return api([&] {
    expect(Unwanted, CURAND_STATUS_NOT_INITIALIZED);
    RuntimeFailures.check(cudaFree(Unwanted));
  });
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **Result,
                                           curandDirectionVectorSet_t Set) {
  return getVectors(Result, Set, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **Result,
                                           curandDirectionVectorSet_t Set) {
  return getVectors(Result, Set, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
}
