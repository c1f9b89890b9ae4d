#include "Hotspots.h"

#include "Specialiser.h"

#include <utility>

namespace cuclid {

void Hotspots::launched(Specialiser *Kernel) {
  if (std::exchange(WasCharged, false)) {
    Kernels.clear();
    Launches = 0;
    ++Period;
  }
  ++Launches;
  if (!Kernel)
    return;
  if (std::exchange(Kernel->Recent.Period, Period) != Period) {
    Kernel->Recent.Launches = 0;
    Kernels.push_back(Kernel->weak_from_this());
  }
  ++Kernel->Recent.Launches;
}

void Hotspots::charge(std::chrono::nanoseconds Waited) {
  // Less than this is the cost of launching, and not of running.
  constexpr std::chrono::microseconds LeastEach(8);
  WasCharged = true;
  if (!Launches)
    return;
  const std::chrono::nanoseconds Each = Waited / Launches;
  for (const std::weak_ptr<Specialiser> &Listed : Kernels)
    if (const std::shared_ptr<Specialiser> Kernel = Listed.lock())
      Kernel->charge(Each * (Each < LeastEach ? 0 : Kernel->Recent.Launches));
}

} // namespace cuclid
