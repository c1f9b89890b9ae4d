// Which statements of a function a thread may run after which.
#ifndef CUCLID_ANALYSIS_CONTROLFLOW_H
#define CUCLID_ANALYSIS_CONTROLFLOW_H

#include "IR/Walk.h"
#include "llvm/ADT/StringMap.h"

namespace cuclid {

/// Null stands for the end of the function. Any loop may end at its head.
class ControlFlow {
public:
  explicit ControlFlow(const ir::Block &Body);

  /// Where a thread goes once it is through \p S.
  const ir::Stmt *after(const ir::Stmt *S) const { return After.lookup(S); }
  /// Where it goes when \p Branch chooses \p Arm.
  const ir::Stmt *into(const ir::Stmt *Branch, const ir::Block &Arm) const {
    return Arm.empty() ? after(Branch) : Arm.front();
  }
  /// \p From, and all that may follow without passing one that \p Stops.
  std::vector<const ir::Stmt *>
  reachable(const ir::Stmt *From,
            llvm::function_ref<bool(const ir::Stmt *)> Stops) const;

private:
  struct Exits {
    const ir::Stmt *End, *Break, *Continue;
  };
  const ir::Stmt *link(const ir::Block &Body, Exits To);
  llvm::SmallVector<const ir::Stmt *, 2> successors(const ir::Stmt *S,
                                                    const Exits &To);

  llvm::StringMap<const ir::Stmt *> Labels;
  llvm::DenseMap<const ir::Stmt *, const ir::Stmt *> After;
  llvm::DenseMap<const ir::Stmt *, llvm::SmallVector<const ir::Stmt *, 2>> Next;
};

} // namespace cuclid

#endif
