#include "VkFFT.h"

#include <clocale>

// VkFFT prints numbers into its kernels, and for that would change the locale
// of the whole process. PlainLocale changes only this thread's.
#define setlocale(Category, Name) nullptr
#define VKFFT_BACKEND 3
#include <vkFFT.h>

namespace cuclid::fft {
namespace {

class PlainLocale {
public:
  PlainLocale() {
    static locale_t Plain = newlocale(LC_ALL_MASK, "C", nullptr);
    Previous = uselocale(Plain);
  }
  PlainLocale(const PlainLocale &) = delete;
  PlainLocale &operator=(const PlainLocale &) = delete;
  ~PlainLocale() { uselocale(Previous); }

private:
  locale_t Previous;
};

void check(Commands &On, VkFFTResult Result) {
  if (Result == VKFFT_ERROR_FAILED_TO_ALLOCATE ||
      Result == VKFFT_ERROR_MALLOC_FAILED)
    On.check(CL_MEM_OBJECT_ALLOCATION_FAILURE, "plan a transform");
  if (Result != VKFFT_SUCCESS)
    On.fail(cudaErrorUnknown, "cannot transform on " + On.Facts.Name +
                                  ": VkFFT returned error " +
                                  std::to_string(Result));
}

VkFFTConfiguration configure(const DenseTransform &Shape) {
  VkFFTConfiguration Config{};
  Config.FFTdim = Shape.Sizes.size();
  Config.numberBatches = Shape.Batch;
  uint64_t Elements = 1;
  for (size_t Axis = 0; Axis < 3; ++Axis) {
    Config.size[Axis] = Axis < Config.FFTdim ? Shape.Sizes[Axis] : 1;
    Elements *= Config.size[Axis];
    if (!Shape.IsInPlace)
      Config.inputBufferStride[Axis] = Elements;
  }
  Config.useUint64 = Elements * Shape.Batch >= 1 << 30;
  Config.doublePrecision = Shape.IsDouble;
  Config.performR2C = Shape.IsReal;
  Config.makeInversePlanOnly = Shape.IsInverse;
  Config.makeForwardPlanOnly = !Shape.IsInverse;
  Config.isInputFormatted = !Shape.IsInPlace;
  Config.inverseReturnToInputBuffer = Shape.IsReal && !Shape.IsInPlace;
  Config.specifyOffsetsAtLaunch = 1;
  // Without tables, the sines are the hardware's rough ones.
  Config.useLUT = 1;
  // Two real rows in one complex row would share their rounding and their NaNs.
  Config.disableMergeSequencesR2C = 1;
  return Config;
}

} // namespace

/// VkFFT keeps pointers to all of these.
struct VkFFT::State {
  cl_device_id Device;
  cl_context Context;
  cl_mem Main = nullptr, Formatted = nullptr;
  VkFFTApplication Application{};
};

VkFFT::VkFFT(Commands &On, DenseTransform Wanted) : Shape(std::move(Wanted)) {
  auto Made = std::make_unique<State>(State{On.Facts.Id, On.Context});
  VkFFTConfiguration Config = configure(Shape);
  Config.device = &Made->Device;
  Config.context = &Made->Context;
  PlainLocale WhilePlanning;
  VkFFTResult Result = initializeVkFFT(&Made->Application, Config);
  if (Result == VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH_R2C)
    return;
  check(On, Result);
  // VkFFT 1.2 gets a real row wrong if it makes it in several passes.
  if (Shape.IsReal && Shape.IsInverse &&
      Made->Application.localFFTPlan_inverse->numAxisUploads[0] > 1)
    deleteVkFFT(&Made->Application);
  else
    Plan = std::move(Made);
}

VkFFT::~VkFFT() {
  if (Plan)
    deleteVkFFT(&Plan->Application);
}

void VkFFT::run(Commands &On, Place In, Place Out) {
  // VkFFT's "input" is the real side, whichever way the transform goes.
  if (Shape.IsReal && Shape.IsInverse)
    std::swap(In, Out);
  Plan->Formatted = In.Buffer;
  Plan->Main = Out.Buffer;
  VkFFTLaunchParams Launch{};
  Launch.commandQueue = &On.Queue;
  Launch.buffer = &Plan->Main;
  Launch.bufferOffset = Out.Offset;
  Launch.inputBuffer = &Plan->Formatted;
  Launch.inputBufferOffset = In.Offset;
  check(On, VkFFTAppend(&Plan->Application, Shape.IsInverse ? 1 : -1, &Launch));
}

} // namespace cuclid::fft
