#include "Placement.h"

#include <algorithm>

namespace cuclid {

using namespace std::chrono_literals;

/// Trying the other way again takes one part in this many of the time.
constexpr unsigned Patience = 32;

Placement::Choice Placement::choose(Time Crossing) {
  if (LaunchesInPlace) {
    --LaunchesInPlace;
    return {false, false};
  }
  const Time Allowed = 4 * Crossing + 500us + Grace + Forgiven;
  if (Timed == 1 || (!Timed && Spent > Allowed))
    return {++Timed == 1, true};
  // The host may be thousands of launches ahead of those that are timed.
  if (Spent > 4 * Allowed)
    return {false, false};
  // To save this little is not worth the risk of a launch in place.
  Forgiven += std::min<Time>(Crossing / 8, 25us);
  ++Launches;
  return {true, false};
}

void Placement::learn(Time OnReplicas, Time InPlace) {
  const bool GainsInPlace = InPlace < OnReplicas + Spent / (Launches + 1);
  const uint64_t Spell = Patience * Spent / std::max<Time>(InPlace, 1us);
  *this = {};
  if (GainsInPlace)
    LaunchesInPlace = Spell;
  else
    Grace = Patience * InPlace;
}

} // namespace cuclid
