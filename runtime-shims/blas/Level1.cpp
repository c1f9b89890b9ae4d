// The vector routines. As in the BLAS, none of their sizes is an error.
#include "CLBlast.h"
#include "Call.h"
#include "Rotations.h"

#include <algorithm>

namespace cuclid::blas {
namespace {

Matrix anyVector(Call &C, Data X, long N, Int Increment) {
  return C.vector(X, N, Increment, true);
}

/// Routines of one vector take one that does not run forwards as empty.
Matrix forwardVector(Call &C, Data X, long N, Int Increment) {
  return anyVector(C, X, Increment > 0 ? N : 0, Increment);
}

void axpy(Call &C, Int N, Data Alpha, Data X, Int IncX, Data Y, Int IncY) {
  Matrix From = anyVector(C, X, N, IncX), To = anyVector(C, Y, N, IncY);
  C.run(To, [=, Factor = C.scalar(Alpha)](Engine &On) {
    if (Number Value = Factor.get(On); Value != 0.)
      addVector(On, Value, From, To);
  });
}

void scal(Call &C, Int N, Data Alpha, Data X, Int IncX) {
  Matrix To = forwardVector(C, X, N, IncX);
  C.run(To, [=, Factor = C.scalar(Alpha)](Engine &On) {
    scaleVector(On, Factor.get(On), To);
  });
}

void copy(Call &C, Int N, Data X, Int IncX, Data Y, Int IncY) {
  Matrix From = anyVector(C, X, N, IncX), To = anyVector(C, Y, N, IncY);
  C.run(To, [=](Engine &On) { copyVector(On, From, To); });
}

void swap(Call &C, Int N, Data X, Int IncX, Data Y, Int IncY) {
  Matrix First = anyVector(C, X, N, IncX), Second = anyVector(C, Y, N, IncY);
  C.run(First, [=](Engine &On) { swapVectors(On, First, Second); });
}

template <bool Conjugates>
void dot(Call &C, Int N, Data X, Int IncX, Data Y, Int IncY, Data Result) {
  Matrix First = anyVector(C, X, N, IncX), Second = anyVector(C, Y, N, IncY);
  C.runForResult(X.Type, Result, [=](Engine &On, const Matrix &Out) {
    if (First.size())
      dotProduct(On, Conjugates, First, Second, Out);
    else
      On.scale(0, Out);
  });
}

template <int Kind>
void measure(Call &C, Int N, Data X, Int IncX, Data Result) {
  Matrix From = forwardVector(C, X, N, IncX);
  C.runForResult(X.Type, Result, [=](Engine &On, const Matrix &Out) {
    constexpr long Fold = 64, MostResults = 1 << 16, PartialBytes = 32;
    cl_mem Earlier = nullptr;
    long Count = From.size();
    do {
      long Results = std::clamp(Count / Fold, 1L, MostResults);
      // Neighbouring work-items of a GPU should read neighbouring elements.
      long Run = On.Turn.Facts.IsCpu ? Fold : 1;
      cl_mem Later = On.Turn.scratch(Results * PartialBytes).Buffer;
      On.launch("reduce", Results, Kind, From, Earlier, Count, Run, Later,
                Results, Out);
      Earlier = Later;
      Count = Results;
    } while (Count > 1);
  });
}

/// \p H is by columns.
void rotate(Engine &On, const Matrix &X, const Matrix &Y,
            const std::array<Number, 4> &H) {
  On.launch("rotate_vectors", X.size(), X, Y, H[0], H[2], H[1], H[3]);
}

void rot(Call &C, Int N, Data X, Int IncX, Data Y, Int IncY, Data Cos,
         Data Sin) {
  Matrix First = anyVector(C, X, N, IncX), Second = anyVector(C, Y, N, IncY);
  C.run(First, [=, Cosine = C.scalar(Cos), Sine = C.scalar(Sin)](Engine &On) {
    Number Same = Cosine.get(On), Other = Sine.get(On);
    rotate(On, First, Second, {Same, -std::conj(Other), Other, Same});
  });
}

std::vector<Data> parametersAt(Data First) {
  expect(First.Address, CUBLAS_STATUS_INVALID_VALUE);
  std::vector<Data> All(RotationParameters, First);
  for (size_t I = 0; I < All.size(); ++I)
    All[I].Address =
        static_cast<const char *>(First.Address) + I * sizeOf(First.Type);
  return All;
}

std::vector<Scalar> scalarsAt(Call &C, const std::vector<Data> &Pointers) {
  std::vector<Scalar> Scalars;
  Scalars.reserve(Pointers.size());
  for (Data Each : Pointers)
    Scalars.push_back(C.scalar(Each));
  return Scalars;
}

void rotm(Call &C, Int N, Data X, Int IncX, Data Y, Int IncY, Data Parameters) {
  Matrix First = anyVector(C, X, N, IncX), Second = anyVector(C, Y, N, IncY);
  C.run(First, [=, Given = scalarsAt(C, parametersAt(Parameters))](Engine &On) {
    Number Values[RotationParameters];
    for (size_t I = 0; I < Given.size(); ++I)
      Values[I] = Given[I].get(On);
    rotate(On, First, Second, modifiedRotation(Values));
  });
}

/// Lets \p Change work on scalars, wherever they are. The one at \p Constant is
/// not written back.
void changeScalars(Call &C, const std::vector<Data> &Pointers,
                   void (*Change)(Number *), size_t Constant = SIZE_MAX) {
  std::vector<Scalar> Given = scalarsAt(C, Pointers);
  auto Apply = [=](const auto &Read, const auto &Write) {
    std::vector<Number> Values(Given.size());
    std::transform(Given.begin(), Given.end(), Values.begin(), Read);
    Change(Values.data());
    for (size_t I = 0; I < Values.size(); ++I)
      if (I != Constant)
        Write(I, Values[I]);
  };
  if (C.hasDeviceScalars())
    return C.run(Given[0].OnDevice, [=](Engine &On) {
      Apply([&](const Scalar &Each) { return Each.get(On); },
            [&](size_t I, Number New) { On.write(Given[I].OnDevice, New); });
    });
  C.validate();
  Apply([](const Scalar &Each) { return Each.Value; },
        [&](size_t I, Number New) {
          encode(New, const_cast<void *>(Pointers[I].Address),
                 Pointers[I].Type);
        });
}

void rotg(Call &C, Data A, Data B, Data Cos, Data Sin) {
  changeScalars(C, {A, B, Cos, Sin},
                isComplex(A.Type) ? makeComplexRotation : makeRealRotation);
}

void rotmg(Call &C, Data D1, Data D2, Data X, Data Y, Data Parameters) {
  std::vector<Data> All = parametersAt(Parameters);
  All.insert(All.begin(), {D1, D2, X, Y});
  changeScalars(C, All, makeModifiedRotation, 3);
}

/// Vectors of half precision are computed in float, and others as they are.
void requireTypes(Int Stored, Int Compute, bool OthersAgree) {
  expect(OthersAgree && Compute == computedAs(cudaDataType(Stored.Value)) &&
             (Stored == CUDA_R_16F || Stored == CUDA_R_16BF ||
              Stored == CUDA_R_32F || Stored == CUDA_R_64F ||
              isComplex(cudaDataType(Stored.Value))),
         CUBLAS_STATUS_NOT_SUPPORTED);
}

long realOf(long Type) {
  if (Type == CUDA_C_32F)
    return CUDA_R_32F;
  return Type == CUDA_C_64F ? long(CUDA_R_64F) : Type;
}

void axpyEx(Call &C, Int N, Data Alpha, Int AlphaType, Data X, Int XType,
            Int IncX, Data Y, Int YType, Int IncY, Int Compute) {
  requireTypes(XType, Compute, YType == XType && AlphaType == Compute);
  axpy(C, N, Alpha.as(AlphaType), X.as(XType), IncX, Y.as(YType), IncY);
}

void scalEx(Call &C, Int N, Data Alpha, Int AlphaType, Data X, Int XType,
            Int IncX, Int Compute) {
  requireTypes(XType, Compute,
               AlphaType == Compute || AlphaType == realOf(Compute));
  scal(C, N, Alpha.as(AlphaType), X.as(XType), IncX);
}

template <bool Conjugates>
void dotEx(Call &C, Int N, Data X, Int XType, Int IncX, Data Y, Int YType,
           Int IncY, Data Result, Int ResultType, Int Compute) {
  requireTypes(XType, Compute, YType == XType && ResultType == XType);
  dot<Conjugates>(C, N, X.as(XType), IncX, Y.as(YType), IncY,
                  Result.as(ResultType));
}

template <int Kind>
void measureEx(Call &C, Int N, Data X, Int XType, Int IncX, Data Result,
               Int ResultType, Int Compute) {
  requireTypes({realOf(XType)}, {realOf(Compute)}, ResultType == realOf(XType));
  measure<Kind>(C, N, X.as(XType), IncX, Result.as(ResultType));
}

} // namespace
} // namespace cuclid::blas

ENTRIES(__CUCLID_BLAS1, __CUCLID_BLAS1_MORE)
