// Finds the kernels that are worth specialising. Timing a launch would triple
// its cost, so they share the time that the host spends waiting for them, which
// is also all that a faster kernel can save.
#ifndef CUCLID_RUNTIME_HOTSPOTS_H
#define CUCLID_RUNTIME_HOTSPOTS_H

#include <chrono>
#include <memory>
#include <vector>

namespace cuclid {

class Specialiser;

/// The launches on one device since the last wait before any of them.
class Hotspots {
public:
  /// \p Kernel is null if it cannot be specialised.
  void launched(Specialiser *Kernel);
  void charge(std::chrono::nanoseconds Waited);

private:
  std::vector<std::weak_ptr<Specialiser>> Kernels;
  uint64_t Launches = 0, Period = 1;
  bool WasCharged = false;
};

} // namespace cuclid

#endif
