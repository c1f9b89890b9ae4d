#include "Quirks.h"

#include <cstdlib>

namespace cuclid {
namespace {

struct Setting {
  const char *Name, *Value;
};

struct Driver {
  std::string_view Platform;
  unsigned Quirks;
  const char *Options;
  long SinceVersion = 0;
  /// Set once the version is known, unless the user has.
  Setting Variable = {};
};

constexpr Driver Drivers[] = {
    {"NVIDIA CUDA",
     TakesPtx | SlowSvm | SharesHostBuffers | StartsUnflushed | HidesDevices |
         SlowSmallTransfers | IgnoresHostAtomics | CompilesEveryKernel |
         StagesOnOneThread | SlowHostMemory,
     " -DCUCLID_OWN_LOG1P -DCUCLID_OWN_POW -DCUCLID_OUTLINE_FAR_ANGLES"},
    {"Portable Computing Language", CachesPrograms | MishandlesBarriers,
     " -DCUCLID_OWN_TAN"},
    {"Portable Computing Language", MishandlesLoneItems, "", 7},
    {"Intel(R) OpenCL", 0,
     " -DCUCLID_HIDE_LOCAL_ID -DCUCLID_HIDE_INTEGER_POINTERS"
     " -DCUCLID_OWN_SIN_COS -DCUCLID_OWN_TAN -DCUCLID_OWN_TANH"
     " -DCUCLID_OWN_COSH -DCUCLID_OWN_ERF -DCUCLID_HIDE_NAN_FROM_UINT"},
    // That pass takes a kernel's only pointer parameter to be restrict. A
    // driver that lacks these options would not survive them.
    {"Intel(R) OpenCL",
     0,
     "",
     2026,
     {"CL_CONFIG_LLVM_OPTIONS", "-opt-disable=sycl-kernel-infer-argument-alias "
                                "-opt-bisect-verbose=false"}},
    {"Oclgrind", SharesHostBuffers | RunsInCaller,
     " -DCUCLID_OWN_CBRT -DCUCLID_OWN_TANH"},
};

constexpr Setting Environment[] = {
    // PoCL 7 otherwise repeats a load after a barrier, when the value has
    // changed.
    {"POCL_PREGION_VALUE_REMAT", "0"},
    // Intel's CPU driver otherwise runs work-items in vectors, and gives them
    // one copy of a variable whose address has been an integer.
    {"CL_CONFIG_CPU_VECTORIZER_MODE", "1"},
};

} // namespace

Workarounds workaroundsFor(std::string_view Platform,
                           const std::string &Version) {
  long Major = std::strtol(Version.c_str(), nullptr, 10);
  Workarounds Needed;
  for (const Driver &Row : Drivers)
    if (Row.Platform == Platform && Major >= Row.SinceVersion) {
      Needed.Quirks |= Row.Quirks;
      Needed.Options += Row.Options;
      if (Row.Variable.Name)
        setenv(Row.Variable.Name, Row.Variable.Value, /*replace=*/0);
    }
  return Needed;
}

void prepareDriverEnvironment() {
  for (const Setting &Row : Environment)
    setenv(Row.Name, Row.Value, /*replace=*/0);
}

} // namespace cuclid
