// Some kernels let the lanes of a warp pass values through memory with
// neither a sync point nor `volatile`. CUDA calls that a race, but NVIDIA's
// GPUs give the intended result.
//
//   if (t < 2) s[t] += s[t + 2];
//   if (t < 1) s[t] += s[t + 1];
//
// The same text with other indices is harmless and common, so only the indices
// can tell. The first warp of the first block is therefore run here, on what is
// known without data, along one likely path. A mistaken finding costs only
// speed.
#ifndef CUCLID_ANALYSIS_REHEARSAL_H
#define CUCLID_ANALYSIS_REHEARSAL_H

#include "IR/Module.h"
#include "llvm/ADT/DenseSet.h"

namespace cuclid {

/// What lanes do with no sync point between.
struct Exchanges {
  /// One reads shared memory that another wrote, or writes what another read.
  bool InShared = false;
  /// The stores to global memory whose value another lane reads.
  llvm::DenseSet<const ir::Expr *> GlobalStores;
};

/// Needs address spaces resolved.
Exchanges unsyncedExchanges(ir::Function *Kernel);

} // namespace cuclid

#endif
