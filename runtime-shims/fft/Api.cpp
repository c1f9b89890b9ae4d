// cuFFT's entry points.
#include "LibraryApi.h"
#include "Plan.h"

#include <cufftXt.h>

#include <algorithm>

using namespace cuclid;
using namespace cuclid::fft;

namespace {

constexpr Failures<cufftResult> RuntimeFailures = {
    CUFFT_ALLOC_FAILED, CUFFT_NOT_SUPPORTED, CUFFT_INVALID_VALUE,
    CUFFT_EXEC_FAILED};

template <class Function> cufftResult api(const Function &Body) {
  return libraryApi<CUFFT_ALLOC_FAILED>(Body);
}

struct Handle {
  /// Shared with the graphs that have captured a call.
  std::shared_ptr<Plan> Made;
  cudaStream_t Stream = nullptr;
};

struct Handles {
  std::mutex Lock;
  std::map<cufftHandle, Handle> All;
  cufftHandle Last = 0;
};

Handles &handles() {
  // Never destroyed: the destructors of a program's globals destroy plans.
  static auto *Table = new Handles;
  return *Table;
}

template <class Function>
auto withHandle(cufftHandle Key, const Function &Use) {
  std::lock_guard<std::mutex> Guard(handles().Lock);
  auto Found = handles().All.find(Key);
  expect(Found != handles().All.end(), CUFFT_INVALID_PLAN);
  return Use(Found->second);
}

void requireHandle(cufftHandle Key) {
  withHandle(Key, [](Handle &) {});
}

void addHandle(cufftHandle *Result, Handle Added) {
  expect(Result, CUFFT_INVALID_VALUE);
  expect(hasRuntime(), CUFFT_INTERNAL_ERROR);
  std::lock_guard<std::mutex> Guard(handles().Lock);
  handles().All[ *Result = ++handles().Last] = std::move(Added);
}

// Describing a transform

/// A transform of this type, as yet without a shape.
Transform ofType(cufftType Type) {
  static constexpr struct {
    cufftType Type;
    cudaDataType Precision;
    bool FromReal, ToReal;
  } Rows[] = {
      {CUFFT_C2C, CUDA_R_32F, false, false},
      {CUFFT_Z2Z, CUDA_R_64F, false, false},
      {CUFFT_R2C, CUDA_R_32F, true, false},
      {CUFFT_D2Z, CUDA_R_64F, true, false},
      {CUFFT_C2R, CUDA_R_32F, false, true},
      {CUFFT_Z2D, CUDA_R_64F, false, true},
  };
  for (const auto &Row : Rows)
    if (Row.Type == Type)
      return {{}, Row.Precision, {Row.FromReal}, {Row.ToReal}};
  throw Refusal<cufftResult>{CUFFT_INVALID_TYPE};
}

Transform ofTypes(cudaDataType In, cudaDataType Out, cudaDataType Execution) {
  static constexpr std::pair<cudaDataType, cudaDataType> Rows[] = {
      {CUDA_R_32F, CUDA_C_32F},
      {CUDA_R_64F, CUDA_C_64F},
      {CUDA_R_16F, CUDA_C_16F},
      {CUDA_R_16BF, CUDA_C_16BF}};
  for (auto [Real, Complex] : Rows)
    if ((Execution == Complex || Execution == Real) &&
        ((In == Complex && (Out == Complex || Out == Real)) ||
         (In == Real && Out == Complex)))
      return {{}, Real, {In == Real}, {Out == Real}};
  throw Refusal<cufftResult>{CUFFT_INVALID_TYPE};
}

template <class I>
std::optional<Axes> stepsOf(int Rank, const I *Embed, I Stride, I Distance) {
  if (!Embed)
    return std::nullopt;
  expect(Stride > 0 && Distance > 0, CUFFT_INVALID_VALUE);
  Axes Steps = {Stride, 0, 0, Distance};
  for (int Axis = 1; Axis < Rank; ++Axis)
    expect(Embed[Rank - Axis] > 0 &&
               !__builtin_mul_overflow(Steps[Axis - 1], Embed[Rank - Axis],
                                       &Steps[Axis]),
           CUFFT_INVALID_SIZE);
  return Steps;
}

/// cuFFT lists the slowest axis first.
template <class I>
Transform shaped(Transform Result, int Rank, const I *Sizes, I Batch) {
  expect(Rank >= 1 && Rank <= 3 && Sizes, CUFFT_INVALID_VALUE);
  Result.Sizes = {1, 1, 1, Batch};
  std::reverse_copy(Sizes, Sizes + Rank, Result.Sizes.begin());
  long Bytes = 2 * bytesOf(Result.Precision);
  for (long Size : Result.Sizes)
    expect(Size > 0 && !__builtin_mul_overflow(Bytes, Size, &Bytes),
           CUFFT_INVALID_SIZE);
  return Result;
}

Transform simple(cufftType Type, std::initializer_list<int> Sizes,
                 int Batch = 1) {
  return shaped(ofType(Type), Sizes.size(), Sizes.begin(), Batch);
}

template <class I>
Transform many(const Transform &Typed, int Rank, const I *Sizes,
               const I *InEmbed, I InStride, I InDistance, const I *OutEmbed,
               I OutStride, I OutDistance, I Batch) {
  Transform Result = shaped(Typed, Rank, Sizes, Batch);
  expect(!InEmbed == !OutEmbed, CUFFT_INVALID_VALUE);
  Result.In.Steps = stepsOf(Rank, InEmbed, InStride, InDistance);
  Result.Out.Steps = stepsOf(Rank, OutEmbed, OutStride, OutDistance);
  return Result;
}

void askForNoWorkArea(size_t *Size) {
  expect(Size, CUFFT_INVALID_VALUE);
  *Size = 0;
}

void makePlan(cufftHandle Key, const Transform &Shape, size_t *WorkSize) {
  withHandle(Key, [&](Handle &Found) {
    expect(!Found.Made, CUFFT_INVALID_PLAN);
    askForNoWorkArea(WorkSize);
    Found.Made = std::make_shared<Plan>(Shape);
  });
}

// Running one

/// As in cuFFT, the plan decides the types, whichever call runs it.
cufftResult execute(cufftHandle Key, void *In, void *Out, int Direction) {
  return api([&] {
    Handle Found = withHandle(Key, [](Handle &Kept) { return Kept; });
    expect(Found.Made != nullptr, CUFFT_INVALID_PLAN);
    const Transform &Shape = Found.Made->Shape;
    expect(In && Out &&
               ((Direction == CUFFT_FORWARD && !Shape.Out.IsReal) ||
                (Direction == CUFFT_INVERSE && !Shape.In.IsReal)),
           CUFFT_INVALID_VALUE);
    expect((uintptr_t(In) | uintptr_t(Out)) % (2 * bytesOf(Shape.Precision)) ==
               0,
           CUFFT_INVALID_VALUE);
    RuntimeFailures.check(takeTurn(Found.Stream, [=](Commands &On) {
      Found.Made->run(On, In, Out, Direction == CUFFT_INVERSE);
    }));
  });
}

} // namespace

cufftResult cufftCreate(cufftHandle *Result) {
  return api([&] { addHandle(Result, {}); });
}

cufftResult cufftDestroy(cufftHandle Key) {
  return api([&] {
    withHandle(Key, [&, CanRelease = hasRuntime()](Handle &) {
      if (CanRelease)
        handles().All.erase(Key);
    });
  });
}

cufftResult cufftSetStream(cufftHandle Key, cudaStream_t Stream) {
  return api(
      [&] { withHandle(Key, [&](Handle &Found) { Found.Stream = Stream; }); });
}

cufftResult cufftGetVersion(int *Version) {
  return api([&] {
    expect(Version, CUFFT_INVALID_VALUE);
    *Version = CUFFT_VERSION;
  });
}

cufftResult cufftGetProperty(libraryPropertyType Part, int *Value) {
  return api([&] {
    getVersionPart(Part, Value,
                   {CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH},
                   CUFFT_INVALID_TYPE);
  });
}

// `Shape` makes a Transform of the parameters, which cufft.h names.
#define ON_HANDLE(MakePlan, GetSize, Shape, ...)                               \
  cufftResult MakePlan(cufftHandle Key, __VA_ARGS__) {                         \
    return api([&] { makePlan(Key, Shape, workSize); });                       \
  }                                                                            \
  cufftResult GetSize(cufftHandle Key, __VA_ARGS__) {                          \
    return api([&] {                                                           \
      requireHandle(Key);                                                      \
      Shape;                                                                   \
      askForNoWorkArea(workSize);                                              \
    });                                                                        \
  }
#define PLANS(Name, Parameters, Shape)                                         \
  ON_HANDLE(cufftMakePlan##Name, cufftGetSize##Name, (Shape), Parameters,      \
            size_t *workSize)                                                  \
  cufftResult cufftPlan##Name(cufftHandle *Result, Parameters) {               \
    return api([&] { addHandle(Result, {std::make_shared<Plan>(Shape)}); });   \
  }                                                                            \
  cufftResult cufftEstimate##Name(Parameters, size_t *workSize) {              \
    return api([&] {                                                           \
      Shape;                                                                   \
      askForNoWorkArea(workSize);                                              \
    });                                                                        \
  }
#define MANY(Typed)                                                            \
  many(Typed, rank, n, inembed, istride, idist, onembed, ostride, odist, batch)
PLANS(1d, __CUCLID_FFT_1D, simple(type, {nx}, batch))
PLANS(2d, __CUCLID_FFT_2D, simple(type, {nx, ny}))
PLANS(3d, __CUCLID_FFT_3D, simple(type, {nx, ny, nz}))
PLANS(Many, __CUCLID_FFT_MANY(int), MANY(ofType(type)))
ON_HANDLE(cufftMakePlanMany64, cufftGetSizeMany64, MANY(ofType(type)),
          __CUCLID_FFT_MANY(long long), size_t *workSize)
ON_HANDLE(cufftXtMakePlanMany, cufftXtGetSizeMany,
          MANY(ofTypes(inputType, outputType, executionType)),
          __CUCLID_FFT_TYPED)

cufftResult cufftGetSize(cufftHandle Key, size_t *WorkSize) {
  return api([&] {
    expect(withHandle(Key, [](Handle &Found) { return Found.Made != nullptr; }),
           CUFFT_INVALID_PLAN);
    askForNoWorkArea(WorkSize);
  });
}

cufftResult cufftSetWorkArea(cufftHandle Key, void *) {
  return api([&] { requireHandle(Key); });
}

cufftResult cufftSetAutoAllocation(cufftHandle Key, int) {
  return api([&] { requireHandle(Key); });
}

#define EXECUTIONS(C2C, R2C, C2R, Real, Complex)                               \
  cufftResult cufftExec##C2C(cufftHandle Key, Complex *In, Complex *Out,       \
                             int Direction) {                                  \
    return execute(Key, In, Out, Direction);                                   \
  }                                                                            \
  cufftResult cufftExec##R2C(cufftHandle Key, Real *In, Complex *Out) {        \
    return execute(Key, In, Out, CUFFT_FORWARD);                               \
  }                                                                            \
  cufftResult cufftExec##C2R(cufftHandle Key, Complex *In, Real *Out) {        \
    return execute(Key, In, Out, CUFFT_INVERSE);                               \
  }
EXECUTIONS(C2C, R2C, C2R, cufftReal, cufftComplex)
EXECUTIONS(Z2Z, D2Z, Z2D, cufftDoubleReal, cufftDoubleComplex)

cufftResult cufftXtExec(cufftHandle Key, void *In, void *Out, int Direction) {
  return execute(Key, In, Out, Direction);
}
