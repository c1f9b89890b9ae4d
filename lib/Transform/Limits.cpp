#include "Support/Limits.h"
#include "Analysis/CallGraph.h"
#include "Transform/Passes.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

void checkLimits(ir::Module &M, Diagnostics &Diags) {
  struct Extent {
    uint64_t Calls = 0;
    uint64_t Size = 0;
    bool HasSyncPoint = false;
  };
  DenseMap<const Function *, Extent> Extents;
  for (const Function *F : calleesFirst(M.Functions)) {
    Extent Own;
    walkExprs(F->Body, [&](const Expr *E) {
      const Extent Callee = Extents.lookup(E->Callee);
      Own.Calls = std::max(Own.Calls, E->Callee ? Callee.Calls + 1 : 0);
      Own.Size += Callee.HasSyncPoint ? Callee.Size : 1;
      Own.HasSyncPoint |= Callee.HasSyncPoint || E->isSyncPoint();
    });
    for (auto [Most, Count] :
         {std::pair(limits::CallDepth, Own.Calls),
          std::pair(limits::InlinedSize, Own.HasSyncPoint ? Own.Size : 0)})
      if (Most.isPassedBy(Count))
        return Diags.report(F->Where, Diag::Unsupported, Most.what(),
                            Most.Hint);
    Extents[F] = Own;
  }
}

} // namespace cuclid
