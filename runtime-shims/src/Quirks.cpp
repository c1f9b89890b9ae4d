#include "Quirks.h"

#include <cstdlib>

namespace cuclid {
namespace {

struct Driver {
  std::string_view Platform;
  unsigned Quirks;
  long SinceVersion = 0;
};

constexpr Driver Drivers[] = {
    {"NVIDIA CUDA", TakesPtx | SlowSvm | SharesHostBuffers | CachesPrograms |
                        StartsUnflushed | HidesDevices | SlowSmallCopies},
    {"Portable Computing Language", CachesPrograms | MishandlesBarriers},
    {"Portable Computing Language", MishandlesLoneItems, 7},
    {"Oclgrind", SharesHostBuffers | RunsInCaller},
};

struct Setting {
  const char *Name, *Value;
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

unsigned quirksOf(std::string_view Platform, const std::string &Version) {
  long Major = std::strtol(Version.c_str(), nullptr, 10);
  unsigned Quirks = 0;
  for (const Driver &Row : Drivers)
    if (Row.Platform == Platform && Major >= Row.SinceVersion)
      Quirks |= Row.Quirks;
  return Quirks;
}

void prepareDriverEnvironment() {
  for (const Setting &Row : Environment)
    setenv(Row.Name, Row.Value, /*replace=*/0);
}

} // namespace cuclid
