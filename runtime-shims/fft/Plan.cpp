#include "Plan.h"

#include <algorithm>

namespace cuclid::fft {
namespace {

constexpr char KernelText[] =
#include "kernels.inc"
    ;

long product(const Axes &Sizes) {
  return Sizes[0] * Sizes[1] * Sizes[2] * Sizes[3];
}

Axes denseSteps(const Axes &Sizes) {
  return {1, Sizes[0], Sizes[0] * Sizes[1], Sizes[0] * Sizes[1] * Sizes[2]};
}

} // namespace

size_t bytesOf(cudaDataType Precision) {
  if (Precision == CUDA_R_64F)
    return 8;
  return Precision == CUDA_R_32F ? 4 : 2;
}

Plan::View Plan::usualView(const Side &Of, bool IsInPlace) const {
  // Symmetry implies the rest of a real row's transform.
  long Half = Shape.Sizes[0] / 2 + 1;
  Axes Sizes = Shape.Sizes, Stored = Sizes;
  if (isReal() && !Of.IsReal)
    Stored[0] = Sizes[0] = Half;
  else if (isReal() && IsInPlace)
    Stored[0] = 2 * Half;
  return {Sizes, denseSteps(Stored), Shape.Precision, Of.IsReal};
}

Plan::View Plan::viewOf(const Side &Of, bool IsInPlace) const {
  View Result = usualView(Of, IsInPlace);
  for (size_t Axis = 0; Of.Steps && Axis < Result.Steps.size(); ++Axis)
    if (Result.Sizes[Axis] > 1)
      Result.Steps[Axis] = (*Of.Steps)[Axis];
  return Result;
}

bool Plan::suitsVkFFT(const Side &Of, Place At, bool IsInPlace) const {
  // Its kernels may count elements in 32 bits.
  constexpr size_t LargestOffset = size_t(1) << 32;
  return At.Buffer && At.Offset < LargestOffset &&
         bytesOf(Shape.Precision) > 2 &&
         viewOf(Of, IsInPlace).Steps == usualView(Of, IsInPlace).Steps;
}

VkFFT *Plan::denseTransform(Commands &On, bool IsReal, bool IsInverse,
                            bool IsInPlace) {
  std::tuple Key(On.Context, IsReal, IsInverse, IsInPlace);
  auto Found = Variants.find(Key);
  if (Found == Variants.end()) {
    DenseTransform Wanted{{},     Shape.Sizes[3], isDouble(),
                          IsReal, IsInverse,      IsInPlace};
    std::copy_if(Shape.Sizes.begin(), Shape.Sizes.end() - 1,
                 std::back_inserter(Wanted.Sizes),
                 [](long Size) { return Size > 1; });
    if (Wanted.Sizes.empty() || (IsReal && Shape.Sizes[0] == 1))
      return nullptr;
    Found = Variants.try_emplace(Key, On, std::move(Wanted)).first;
  }
  return Found->second.isSupported() ? &Found->second : nullptr;
}

void Plan::copy(Commands &On, Place From, const View &Source, Place To,
                const View &Target) const {
  On.launch({"cuFFT", KernelText, "-DIS_DOUBLE=" + std::to_string(isDouble()),
             "copy"},
            product(Target.Sizes),
            {From.Buffer, From.Offset, Source, To.Buffer, To.Offset, Target});
}

void Plan::run(Commands &On, const void *In, void *Out, bool IsInverse) {
  if (isDouble())
    On.requireDouble("cuFFT");
  std::lock_guard<std::mutex> Guard(Lock);
  bool IsInPlace = In == Out;
  Place From = On.locate(Place::at(In)), To = On.locate(Place::at(Out));
  if (suitsVkFFT(Shape.In, From, IsInPlace) &&
      suitsVkFFT(Shape.Out, To, IsInPlace))
    if (VkFFT *Direct = denseTransform(On, isReal(), IsInverse, IsInPlace))
      return Direct->run(On, From, To);

  cudaDataType Precision = isDouble() ? CUDA_R_64F : CUDA_R_32F;
  View Dense = {Shape.Sizes, denseSteps(Shape.Sizes), Precision, false};
  Place Work = On.scratch(product(Shape.Sizes) * 2 * bytesOf(Precision));
  copy(On, From, viewOf(Shape.In, IsInPlace), Work, Dense);
  // The transform of one point is that point.
  if (VkFFT *Complex = denseTransform(On, false, IsInverse, true))
    Complex->run(On, Work, Work);
  copy(On, Work, Dense, To, viewOf(Shape.Out, IsInPlace));
}

} // namespace cuclid::fft
