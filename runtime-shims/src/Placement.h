// Decides whether a kernel gets replicas of managed memory, or uses it in
// place. Replicas cost a pass over whole allocations, of which the kernel may
// want little. So once they have cost a good deal, a launch is timed each way.
#ifndef CUCLID_RUNTIME_PLACEMENT_H
#define CUCLID_RUNTIME_PLACEMENT_H

#include <chrono>
#include <cstdint>

namespace cuclid {

class Placement {
public:
  using Time = std::chrono::nanoseconds;
  struct Choice {
    bool HasReplicas, IsTimed;
  };

  /// For the next launch, all of whose memory crosses the bus in \p Crossing.
  Choice choose(Time Crossing);
  /// Keeping its replicas in step has cost this much more.
  void charge(Time Cost) { Spent += Cost; }
  /// The two launches that were to be timed took this long.
  void learn(Time OnReplicas, Time InPlace);

private:
  Time Spent{}, Forgiven{}; ///< Since the last timing.
  int64_t Launches = 0;     ///< On replicas, likewise.
  Time Grace{};             ///< More to spend before the next.
  uint64_t LaunchesInPlace = 0;
  unsigned Timed = 0;
};

} // namespace cuclid

#endif
