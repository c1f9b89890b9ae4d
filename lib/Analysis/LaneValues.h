// What Rehearsal.h knows of a value in each lane of a warp.
#ifndef CUCLID_ANALYSIS_LANEVALUES_H
#define CUCLID_ANALYSIS_LANEVALUES_H

#include "IR/Module.h"
#include <array>

namespace cuclid {

/// An integer, or a pointer as bytes from the start of a variable.
struct LaneValues {
  static constexpr unsigned Count = 32;

  static LaneValues all(int64_t Number);
  static LaneValues startOf(const ir::Var *V);

  /// A set of lanes, a bit for each: those that are known not to be zero.
  uint32_t nonZero() const;
  /// Takes those of \p New that are in the lanes of \p Mask.
  void update(const LaneValues &New, uint32_t Mask);
  LaneValues movedBy(const LaneValues &Steps, int64_t Bytes) const;
  LaneValues as(const ir::Type *Ty) const;

  const ir::Var *Base = nullptr;
  uint32_t Known = 0;
  std::array<int64_t, Count> Of{};
};

/// \p Left and \p Right are of the type \p Ty, but for a shift's count or what
/// is added to a pointer.
LaneValues combine(ir::Op Operator, const ir::Type *Ty, const LaneValues &Left,
                   const LaneValues &Right);

} // namespace cuclid

#endif
