#ifndef CUCLID_ANALYSIS_DOUBLES_H
#define CUCLID_ANALYSIS_DOUBLES_H

#include "IR/Module.h"
#include "llvm/ADT/DenseSet.h"

namespace cuclid {

/// Finds what cannot be compiled for a device without double precision.
class DoubleUse {
public:
  explicit DoubleUse(const ir::Module &M);

  /// Also through its callees.
  bool needs(const ir::Function *F) const { return Functions.contains(F); }
  /// Also through its members and pointers.
  bool needs(const ir::Type *Ty) const;

private:
  llvm::DenseSet<const ir::Function *> Functions;
  mutable llvm::DenseMap<const ir::Type *, bool> Types;
};

} // namespace cuclid

#endif
