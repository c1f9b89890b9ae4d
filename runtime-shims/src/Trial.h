// Decides whether a specialised kernel is faster than the general one, from a
// few of the program's own launches, which take turns between the two.
#ifndef CUCLID_RUNTIME_TRIAL_H
#define CUCLID_RUNTIME_TRIAL_H

#include "OpenCL.h"

#include <deque>
#include <vector>

namespace cuclid {

class Trial {
public:
  /// Is the next launch to be timed?
  bool wantsLaunch() const { return Times.size() + Running.size() < Launches; }
  /// Is it to be of the specialised kernel? That one is presumed to be faster.
  bool picksSpecial() const;
  /// Has the specialised kernel saved less than a launch costs?
  bool savesLittle() const;
  bool isOver() const { return Times.size() >= Launches; }

  /// \p Launched has timestamps.
  void add(Marker Launched) { Running.push_back(std::move(Launched)); }
  /// Takes the times of the launches that are done. Returns whether any was.
  bool collect();

  /// In nanoseconds. They may come from several runs of the program.
  std::vector<uint64_t> Times;

private:
  static constexpr size_t Launches = 6;

  std::deque<Marker> Running;
};

} // namespace cuclid

#endif
