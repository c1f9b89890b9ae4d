#include "Transform/Gangs/Steps.h"

namespace cuclid {
using namespace ir;

/// The variable that \p S does nothing but declare or change, if any.
static const Var *onlySetBy(const Stmt *S) {
  if (S->Variable)
    return hasEffects(S->Value) ? nullptr : S->Variable;
  if (!S->is(StmtKind::Expr) || llvm::any_of(S->Value->Operands, hasEffects))
    return nullptr;
  const Var *V = storedVariable(S->Value);
  return V && V->Kind == Storage::Auto ? V : nullptr;
}

void dropUnread(Function &F) {
  // What each variable is computed from; under null, what all else reads.
  llvm::DenseMap<const Var *, std::vector<const Var *>> Sources;
  walkStmts(F.Body, [&](Stmt *S) {
    if (S->is(StmtKind::Expr) && !hasEffects(S->Value))
      return;
    std::vector<const Var *> &Read = Sources[onlySetBy(S)];
    if (S->Variable && hasEffects(S->Value))
      Read.push_back(S->Variable);
    for (Expr *Root : {S->Value, S->Step})
      walkExprs(Root, [&](const Expr *E) {
        if (E->Variable)
          Read.push_back(E->Variable);
      });
  });
  VarSet Needed;
  for (std::vector<const Var *> Next = {nullptr}; !Next.empty();) {
    const Var *V = Next.back();
    Next.pop_back();
    if (Needed.insert(V).second)
      llvm::append_range(Next, Sources[V]);
  }
  walkBlocks(F.Body, [&](Block &Body) {
    llvm::erase_if(Body, [&](const Stmt *S) {
      return !Needed.contains(onlySetBy(S)) ||
             (S->is(StmtKind::Expr) && !hasEffects(S->Value)) ||
             (S->is(StmtKind::Block) && S->Body.empty());
    });
  });
}

} // namespace cuclid
