#include "Placement.h"

#include <algorithm>
#include <utility>

namespace cuclid {

using namespace std::chrono_literals;

/// Trying the other way again takes one part in this many of the time.
constexpr unsigned Patience = 32;

Placement::Choice Placement::choose(Time Crossing) {
  if (LaunchesInPlace) {
    --LaunchesInPlace;
    return InPlace;
  }
  const Time Allowed = 4 * Crossing + 500us + Grace + Forgiven;
  if (Spent > Allowed && !std::exchange(IsTiming, true))
    return TimedInPlace;
  // The host may be thousands of launches ahead of the one that is timed.
  if (Spent > 4 * Allowed)
    return InPlace;
  // To save this little is not worth the risk of a launch in place.
  Forgiven += std::min<Time>(Crossing / 8, 25us);
  ++Launches;
  return OnReplicas;
}

void Placement::learn(Time Taken) {
  Taken = std::max<Time>(Taken, 1us);
  // The kernel takes time on replicas too, so they must win by a margin.
  const bool GainsInPlace = Taken * Launches < 2 * Spent;
  const uint64_t Spell = Patience * Spent / Taken;
  *this = {};
  if (GainsInPlace)
    LaunchesInPlace = Spell;
  else
    Grace = Patience * Taken;
}

} // namespace cuclid
