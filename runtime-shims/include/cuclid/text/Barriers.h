// PoCL cuts a kernel into loops at its barriers. Some arrangements of barriers
// make it miscompile, crash, or compile for minutes.
#ifndef CUCLID_TEXT_BARRIERS_H
#define CUCLID_TEXT_BARRIERS_H

#include "KernelText.h"

#include <algorithm>
#include <limits>

namespace cuclid {

/// How a function's barriers are arranged, with those of its callees.
struct BarrierShape {
  /// The branches and loops that hold a barrier.
  uint64_t Constructs = 0;
  uint64_t Sites = 0;
  /// Holds a jump past a barrier, other than the last test of a loop.
  bool Jumps = false;
  /// Holds a barrier in a branch, which goes wrong only in optimised code.
  bool Skips = false;

  void add(const BarrierShape &Part) {
    constexpr uint64_t Most = std::numeric_limits<uint32_t>::max();
    Constructs = std::min(Constructs + Part.Constructs, Most);
    Sites = std::min(Sites + Part.Sites, Most);
    Jumps |= Part.Jumps;
    Skips |= Part.Skips;
  }

  /// Each branch or loop around a barrier can double PoCL's compile time.
  bool isIntricate() const { return Jumps || Constructs > 4 || Sites > 32; }
};

namespace text {

/// The shape of \p Kernel, a definition of \p Source.
BarrierShape barrierShapeOf(const Definition &Kernel, const KernelText &Source);

} // namespace text
} // namespace cuclid

#endif
