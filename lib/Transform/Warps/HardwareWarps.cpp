#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

static bool isImplied(const Stmt *S) {
  return S->is(StmtKind::Expr) && (isSync(S->Value, SyncId::LockStep) ||
                                   isSync(S->Value, SyncId::Yield));
}

void useHardwareWarps(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (Function *F : M.Functions) {
    walkBlocks(F->Body, [](Block &Body) { llvm::erase_if(Body, isImplied); });
    walkExprs(F->Body, [&](Expr *&E) {
      if (E->isSyncPoint())
        E = isSync(E, SyncId::Barrier) ? openCLBarrier(B) : moveAsBits(B, E, 0);
    });
  }
}

} // namespace cuclid
