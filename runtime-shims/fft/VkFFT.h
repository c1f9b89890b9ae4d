// One transform of dense arrays, as VkFFT does it. Its header is large, so only
// this class's file reads it.
#ifndef CUCLID_FFT_VKFFT_H
#define CUCLID_FFT_VKFFT_H

#include "Commands.h"

namespace cuclid::fft {

struct DenseTransform {
  /// The fastest axis comes first. None has size 1.
  std::vector<long> Sizes;
  long Batch;
  bool IsDouble, IsReal, IsInverse;
  /// A row of real numbers is then padded to the length of its transform.
  bool IsInPlace;
};

class VkFFT {
public:
  VkFFT(Commands &On, DenseTransform Wanted);
  ~VkFFT();

  /// False for the lengths at which VkFFT can do only complex transforms.
  bool isSupported() const { return Plan != nullptr; }
  void run(Commands &On, Place In, Place Out);

private:
  struct State;

  DenseTransform Shape;
  std::unique_ptr<State> Plan;
};

} // namespace cuclid::fft

#endif
