// The masked form runs a kernel's sync points in the order of its text, with
// all threads in step. This finds the kernels for which that order is wrong:
//
//   if (lane & 1) x = __shfl_sync(FULL, a, 0);    // waits for the other arm
//   else          x = __shfl_sync(FULL, b, 1);
//
// For barriers the answer is safe unless the program has a data race. For masks
// it rests on Masks.h, and the masked form checks them again as it runs.
#ifndef CUCLID_ANALYSIS_OBSTACLES_H
#define CUCLID_ANALYSIS_OBSTACLES_H

#include "Analysis/Uniformity.h"

namespace cuclid {

struct Obstacle {
  Loc Where;
  /// To follow "because".
  llvm::StringRef What;
  /// Why threads part ways there, if they do.
  Variation Because;
};

struct Verdict {
  std::optional<Obstacle> Found;
  /// There may be one after all, unless `blockDim.x` is a multiple of this.
  unsigned RowMultiple = 1;
};

/// Needs every sync point in \p Kernel itself, in a statement of its own.
Verdict findObstacle(ir::Function &Kernel, const Escapes &Escaping);

} // namespace cuclid

#endif
