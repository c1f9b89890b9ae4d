#include "Analysis/SyncPoints.h"
#include "Transform/Warps/Passes.h"

namespace cuclid {
using namespace ir;

/// Takes the mask from each vote in \p Root whose mask \p IsPresent accepts.
static bool unmask(Builder &B, Expr *&Root, ExprTest IsPresent) {
  static constexpr std::pair<SyncId, SyncId> Maskless[] = {
      {SyncId::AnySync, SyncId::Any},
      {SyncId::AllSync, SyncId::All},
      {SyncId::BallotSync, SyncId::Ballot}};
  bool Changed = false;
  walkExprs(Root, [&](Expr *&E) {
    for (auto [Masked, Plain] : Maskless)
      if (isSync(E, Masked) && IsPresent(E->operand())) {
        B.Where = E->Where;
        E = makeSync(B, Plain, E->Ty, E->operand(1));
        Changed = true;
      }
  });
  return Changed;
}

static bool isActiveMask(const Expr *E) {
  return E && isSync(E, SyncId::ActiveMask);
}

void voteAmongPresent(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (Function *F : M.Functions) {
    llvm::DenseMap<const Var *, unsigned> Uses;
    walkExprs(F->Body, [&](const Expr *E) { ++Uses[E->Variable]; });
    walkBlocks(F->Body, [&](Block &Body) {
      Block Out;
      for (Stmt *S : Body) {
        unmask(B, S->Value, isActiveMask);
        // The mask may have been given a statement of its own, just before.
        const Var *Mask = !Out.empty() && isActiveMask(Out.back()->Value)
                              ? Out.back()->Variable
                              : nullptr;
        const bool MayPart =
            S->isLoop() || contains(S->Value, [](const Expr *E) {
              return (isLogical(E->Operator) || E->is(ExprKind::Conditional)) &&
                     llvm::any_of(llvm::drop_begin(E->Operands),
                                  [](const Expr *Skipped) {
                                    return contains(Skipped, isSyncPoint);
                                  });
            });
        if (Mask && Uses[Mask] == 1 && !MayPart &&
            unmask(B, S->Value,
                   [&](const Expr *E) { return E->Variable == Mask; })) {
          S->BlankBefore = Out.back()->BlankBefore;
          Out.pop_back();
        }
        Out.push_back(S);
      }
      Body = std::move(Out);
    });
  }
}

} // namespace cuclid
