#include "Analysis/CallGraph.h"
#include "Transform/Passes.h"

namespace cuclid {
using namespace ir;

void dropUnsafeRestrict(ir::Module &M, Diagnostics &) {
  auto Meeting = functionsReaching(M, [](const Expr *E) {
    return E->isSyncPoint() || E->Ty->Via.Volatile ||
           (E->Primitive && E->Primitive->is(Builtin::Effects) &&
            E->Operands.empty());
  });
  auto Drop = [](Var *V) {
    if (V)
      V->Restrict &= V->Ty->Via.Const;
  };
  for (const Function *F : M.Functions) {
    if (!Meeting.contains(F))
      continue;
    llvm::for_each(F->Params, Drop);
    walkStmts(F->Body, [&](const Stmt *S) { Drop(S->Variable); });
  }
}

} // namespace cuclid
