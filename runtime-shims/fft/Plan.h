// A cuFFT plan. VkFFT transforms the usual layouts where they lie. Any other is
// copied into a dense complex array, transformed there, and copied out.
#ifndef CUCLID_FFT_PLAN_H
#define CUCLID_FFT_PLAN_H

#include "VkFFT.h"

#include <library_types.h>

#include <map>
#include <mutex>
#include <optional>

namespace cuclid::fft {

/// One value for each of three axes, the fastest first, and one for the batch.
using Axes = std::array<long, 4>;

struct Side {
  bool IsReal;
  /// Between neighbouring elements. The default depends on the call.
  std::optional<Axes> Steps;
};

struct Transform {
  Axes Sizes;
  cudaDataType Precision; ///< The type of a real number, as it is stored.
  Side In, Out;
};

/// The size of a real number.
size_t bytesOf(cudaDataType Precision);

class Plan {
public:
  explicit Plan(const Transform &Shape) : Shape(Shape) {}

  void run(Commands &On, const void *In, void *Out, bool IsInverse);

  const Transform Shape;

private:
  /// An array as copy.cl takes it.
  struct View {
    Axes Sizes, Steps;
    int Precision, IsReal;
  };

  bool isReal() const { return Shape.In.IsReal || Shape.Out.IsReal; }
  bool isDouble() const { return Shape.Precision == CUDA_R_64F; }
  View usualView(const Side &Of, bool IsInPlace) const;
  View viewOf(const Side &Of, bool IsInPlace) const;
  bool suitsVkFFT(const Side &Of, Place At, bool IsInPlace) const;
  /// Null if VkFFT lacks such a transform.
  VkFFT *denseTransform(Commands &On, bool IsReal, bool IsInverse,
                        bool IsInPlace);
  void copy(Commands &On, Place From, const View &Source, Place To,
            const View &Target) const;

  std::mutex Lock;
  /// Each is compiled when it is first needed.
  std::map<std::tuple<cl_context, bool, bool, bool>, VkFFT> Variants;
};

} // namespace cuclid::fft

#endif
