// What may happen to a function's own variables.
#ifndef CUCLID_ANALYSIS_LOCALS_H
#define CUCLID_ANALYSIS_LOCALS_H

#include "IR/Walk.h"
#include "llvm/ADT/DenseSet.h"

namespace cuclid {

using VarSet = llvm::DenseSet<const ir::Var *>;

/// The variable that \p E stores to, if it is a store and names one.
ir::Var *storedVariable(const ir::Expr *E);

/// The variable that \p Place is reached through, as in `p[i].x` or `*p`.
const ir::Var *pointerBehind(const ir::Expr *Place);

/// The variables that \p Body assigns by name. Declarations do not count.
VarSet storedVariables(const ir::Block &Body);

/// The variables that \p Body takes the address of, or of a part of.
VarSet addressedVariables(const ir::Block &Body);

/// Could a thread that would never have come here evaluate \p E without harm?
/// It then has no effect, reads no memory and cannot fault. \p Trusted
/// expressions are taken to be so, with all that is in them.
bool isHarmless(const ir::Expr *E, ir::ExprTest Trusted = nullptr);
/// Is it harmless to work out where \p Place is?
bool isHarmlessAddress(const ir::Expr *Place, ir::ExprTest Trusted = nullptr);

/// Finds the variables whose address gets out. One that is merely lent, to a
/// function that can neither write through it nor keep it, does not.
class Escapes {
public:
  explicit Escapes(const ir::Module &M);

  VarSet in(const ir::Block &Body) const;
  /// Those, and the variables that are assigned by name.
  VarSet changedIn(const ir::Block &Body) const;

private:
  bool onlyReads(const ir::Function *F) const;

  llvm::DenseSet<const ir::Function *> Writers;
};

} // namespace cuclid

#endif
