// Visiting, querying and copying code.
#ifndef CUCLID_IR_WALK_H
#define CUCLID_IR_WALK_H

#include "IR/Module.h"

namespace cuclid::ir {

using ExprVisitor = llvm::function_ref<void(Expr *&)>;
using ExprTest = llvm::function_ref<bool(const Expr *)>;

/// Visits operands before their user. The visitor may replace what it is given.
void walkExprs(Expr *&Root, ExprVisitor Visit);
void walkExprs(const Block &Body, ExprVisitor Visit);
/// Visits each statement before those inside it.
void walkStmts(const Block &Body, llvm::function_ref<void(Stmt *)> Visit);
/// Visits \p Body and each block inside it, innermost first.
void walkBlocks(Block &Body, llvm::function_ref<void(Block &)> Visit);

/// Does \p Test accept any expression in it? \p Root may be null.
bool contains(const Expr *Root, ExprTest Test);
bool contains(const Stmt *Root, ExprTest Test);
bool contains(const Block &Body, ExprTest Test);

/// Does \p Body hold a \p Jump, Break or Continue, that leaves it?
bool leavesBy(const Block &Body, StmtKind Jump);
/// Does \p Body end in a jump, so that control cannot run off its end?
bool endsInJump(const Block &Body);

/// \p E, less any implicit conversions around it.
const Expr *ignoreImplicit(const Expr *E);
/// May evaluating it change anything? Every call of a function is taken to.
bool hasEffects(const Expr *E);
/// Is its value the same wherever in its function it is evaluated?
bool isInvariant(const Expr *E);
/// The value of an integer or bool expression that is known now.
std::optional<int64_t> integerValue(const Expr *E);
/// The variable that \p Place is, or is a member or element of; or null if it
/// is reached through a pointer.
Var *rootVariable(const Expr *Place);
/// The address space and qualifiers of \p Place.
Access accessOf(const Expr *Place);

/// Deep copies. A variable declared in what is copied is copied too.
class Cloner {
public:
  explicit Cloner(Module &M) : M(M) {}

  /// From old variables to new; fill it beforehand to substitute.
  llvm::DenseMap<const Var *, Var *> Vars;

  Expr *clone(const Expr *E);
  Stmt *clone(const Stmt *S);
  Block clone(const Block &Body);
  /// The copy is not listed in the module.
  Function *clone(const Function *F);

private:
  Var *declare(const Var *V);
  Module &M;
};

inline Expr *clone(Module &M, const Expr *E) { return Cloner(M).clone(E); }

} // namespace cuclid::ir

#endif
