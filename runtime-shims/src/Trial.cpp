#include "Trial.h"

namespace cuclid {

/// Pairs alternate in their order, so that a trend favours neither side.
static bool isSpecial(size_t Launch) { return (Launch + 1) / 2 % 2; }

bool Trial::picksSpecial() const {
  if (!isOver())
    return !wantsLaunch() || isSpecial(Times.size() + Running.size());
  size_t Wins = 0;
  for (size_t First = 0; First < Launches; First += 2)
    Wins += Times[First + !isSpecial(First)] < Times[First + isSpecial(First)];
  return 2 * Wins > Launches / 2;
}

bool Trial::savesLittle() const {
  constexpr uint64_t LaunchNanoseconds = 2000;
  if (!isOver())
    return false;
  uint64_t General = UINT64_MAX, Special = UINT64_MAX;
  for (size_t Launch = 0; Launch < Launches; ++Launch) {
    uint64_t &Best = isSpecial(Launch) ? Special : General;
    Best = std::min(Best, Times[Launch]);
  }
  return General < Special + LaunchNanoseconds;
}

bool Trial::collect() {
  const size_t Before = Times.size();
  for (; !Running.empty() && statusOf(Running.front()) == CL_COMPLETE;
       Running.pop_front())
    Times.push_back(durationOf(Running.front()).count());
  return Times.size() > Before;
}

} // namespace cuclid
