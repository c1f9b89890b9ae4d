#include "Analysis/CallGraph.h"
#include "IR/Builder.h"
#include "Transform/Passes.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

unsigned count(Expr *Root, ExprTest Test) {
  unsigned Found = 0;
  walkExprs(Root, [&](const Expr *E) { Found += Test(E); });
  return Found;
}

unsigned size(Expr *Root) {
  return count(Root, [](const Expr *E) { return !E->Implicit; });
}

/// The expression that is all of \p F, if any effect of it comes last and it
/// treats its parameters as plain values.
Expr *wholeBody(const Function &F) {
  constexpr unsigned MaxSize = 10;
  if (!F.IsLibrary || F.Inline == Inlining::Never || F.Body.size() != 1)
    return nullptr;
  const Stmt *Only = F.Body.front();
  Expr *Body = Only->Value;
  if (!Body ||
      !Only->is(F.Result->isVoid() ? StmtKind::Expr : StmtKind::Return) ||
      size(Body) > MaxSize)
    return nullptr;
  const Expr *Last = Body;
  while (Last->is(ExprKind::Cast) || Last->is(ExprKind::Deref))
    Last = Last->operand();
  bool NeedsVariables = contains(Body, [&](const Expr *E) {
    return E->Callee == &F || ((E->isStore() || E->is(ExprKind::AddressOf) ||
                                E->is(ExprKind::Decay)) &&
                               rootVariable(E->operand()));
  });
  return NeedsVariables || any_of(Last->Operands, hasEffects) ? nullptr : Body;
}

/// Can each argument stand where its parameter does, and mean the same?
bool argumentsFit(const Expr *Call, Expr *Body) {
  constexpr unsigned MaxRepeatedSize = 2;
  bool IsPlain = !contains(Body, [](const Expr *E) {
    return (E->isPlace() && !E->Variable) || E->is(ExprKind::Conditional) ||
           isLogical(E->Operator);
  });
  return all_of(zip(Call->Callee->Params, Call->Operands), [&](auto Pair) {
    auto [Param, Given] = Pair;
    unsigned Uses =
        count(Body, [&](const Expr *E) { return E->Variable == Param; });
    if (hasEffects(Given))
      return Uses == 1 && IsPlain;
    return Uses <= 1 ||
           (size(Given) <= MaxRepeatedSize && !accessOf(Given).Volatile);
  });
}

Expr *substitute(Builder &B, const Expr *Call, const Expr *Body) {
  Expr *Copy = clone(B.M, Body);
  B.Where = Call->Where;
  walkExprs(Copy, [&](Expr *&E) {
    E->Where = Call->Where;
    const auto &Params = Call->Callee->Params;
    auto Param = find(Params, E->Variable);
    E = Param == Params.end()
            ? B.refresh(E)
            : clone(B.M, Call->operand(Param - Params.begin()));
  });
  return Copy;
}

} // namespace

void inlineLibraryWrappers(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (const Function *F : calleesFirst(M.Functions))
    walkExprs(F->Body, [&](Expr *&E) {
      Expr *Body =
          E->Callee && E->Callee != F ? wholeBody(*E->Callee) : nullptr;
      if (Body && similar(Body->Ty, E->Ty) && argumentsFit(E, Body))
        E = substitute(B, E, Body);
      else if (E->is(ExprKind::Deref) && E->operand()->is(ExprKind::AddressOf))
        E = B.refresh(E);
    });
  removeUnreachable(M);
}

} // namespace cuclid
