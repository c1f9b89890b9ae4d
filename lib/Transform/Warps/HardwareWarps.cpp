#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

static bool isImplied(const Stmt *S) {
  return S->is(StmtKind::Expr) && (isSync(S->Value, SyncId::LockStep) ||
                                   isSync(S->Value, SyncId::Yield));
}

/// Otherwise NVIDIA's OpenCL unrolls loops that stride by the block, which run
/// once, and spends registers on them. The runtime enforces the bound.
static void assumeBound(Builder &B, Function &Kernel) {
  Expr *Within = B.binary(Op::Lt, B.geometry(Geometry::ThreadIdx, 0),
                          B.number(B.M.uintType(), Kernel.MaxThreads));
  Kernel.Body.insert(Kernel.Body.begin(),
                     B.eval(B.builtin("__builtin_assume", B.M.voidType(),
                                      {Within}, Builtin::Effects)));
}

void useHardwareWarps(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (Function *F : M.Functions) {
    walkBlocks(F->Body, [](Block &Body) { llvm::erase_if(Body, isImplied); });
    walkExprs(F->Body, [&](Expr *&E) {
      if (E->isSyncPoint())
        E = isSync(E, SyncId::Barrier) ? openCLBarrier(B) : moveAsBits(B, E, 0);
    });
    if (F->IsKernel && F->MaxThreads)
      assumeBound(B, *F);
  }
}

} // namespace cuclid
