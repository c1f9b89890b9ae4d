#include "DriverRandom.h"
#include "Runtime.h"

#include <cstdlib>
#include <utility>

namespace cuclid {

DriverRandom::DriverRandom(bool IsApart)
    : WasApart(std::exchange(thisThread().DrawsApart, IsApart)) {}

DriverRandom::~DriverRandom() { thisThread().DrawsApart = WasApart; }

} // namespace cuclid

static std::atomic<unsigned> DriverSeed{1};

// In glibc, `random` and `srandom` are these two under other names. They are
// weak because a program may have its own.

extern "C" __attribute__((weak, visibility("default"))) int rand() noexcept {
  if (!cuclid::thisThread().DrawsApart)
    return static_cast<int>(random());
  unsigned Seed = DriverSeed;
  const int Value = rand_r(&Seed);
  DriverSeed = Seed;
  return Value;
}

extern "C" __attribute__((weak, visibility("default"))) void
srand(unsigned Seed) noexcept {
  if (cuclid::thisThread().DrawsApart)
    DriverSeed = Seed;
  else
    srandom(Seed);
}
