// Where the value of a scalar variable may still be read.
#ifndef CUCLID_ANALYSIS_LIVEVALUES_H
#define CUCLID_ANALYSIS_LIVEVALUES_H

#include "Analysis/Locals.h"
#include "llvm/ADT/SparseBitVector.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace cuclid {

/// Follows the scalars that each thread has its own of, that are assigned, and
/// whose address is not taken. Needs case labels directly in their switch.
class LiveValues {
public:
  using Set = llvm::SparseBitVector<>;

  explicit LiveValues(const ir::Block &Body);

  /// What may be read once a thread has left \p S, by any way.
  Set beyond(const ir::Stmt *S) const;
  /// For each statement, what may be read once a thread has left it and those
  /// that follow it before the next label.
  std::vector<Set> beyondEach(const ir::Block &Body) const;

  /// Is \p V followed, and not among \p Live?
  bool isDead(const ir::Var *V, const Set &Live) const;
  /// May a round of \p Loop read the value that \p V has before it?
  bool enters(const ir::Var *V, const ir::Stmt *Loop) const;

private:
  struct Exits {
    const Set *Break = nullptr, *Continue = nullptr;
  };
  struct Facts {
    Set Before; ///< For a loop, before each round.
    Set After;  ///< For a jump, at its target.
  };

  Set visit(const ir::Block &Body, Set Live, Exits To);
  Set visit(const ir::Stmt *S, const Set &After, Exits To);
  Set visitLoop(const ir::Stmt *S, const Set &After);
  void evaluate(ir::Expr *E, Set &Live) const;
  void addExits(const ir::Stmt *S, Set &Live) const;

  llvm::DenseMap<const ir::Var *, unsigned> Numbers;
  std::map<const ir::Stmt *, Facts> Known;
  llvm::StringMap<Set> AtLabels;
  bool Changed = false;
};

} // namespace cuclid

#endif
