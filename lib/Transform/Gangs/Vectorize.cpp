#include "Analysis/CallGraph.h"
#include "Analysis/SyncPoints.h"
#include "Transform/Gangs/Passes.h"
#include "Transform/Gangs/Steps.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

/// Returns false if \p Kernel can only have loops.
static bool vectorize(ir::Module &M, Function &Kernel, Diagnostics &Diags) {
  GangCode Code = cutIntoGangs(M, Kernel);
  // Masking may have put a label under a flag.
  if (Code.Stretches.empty() || !flowsForward(Kernel.Body))
    return false;
  lowerSwitches(M, Kernel);
  flattenEffects(M, Kernel);
  narrowScopes(M, Kernel, &Code.Stretches);
  moveToMemory(M, Code);

  Shapes Known(Code);
  auto [Objection, LeastLanes] = weighGangs(Code, Known);
  if (!Objection.empty()) {
    Diags.report(Kernel.Where, Diag::LoopsOverThreads, Kernel.SourceName,
                 Objection);
    return false;
  }
  if (LeastLanes > WarpSize)
    Diags.report(
        Kernel.Where, Diag::LoopsOverThreads, Kernel.SourceName,
        "they would mostly take turns, at scattered memory or in calls");
  uint64_t UnwrappedBytes = writeVectors(M, Code, Known);
  Kernel.Needs = llvm::formatv("CUCLID_PAYS_FROM({0})", LeastLanes);
  if (Code.NeedsWarps)
    Kernel.Needs += " && CUCLID_LANES == 32";
  if (Code.NeedsWarps || Known.needsRegular())
    Kernel.Needs += " && CUCLID_REGULAR";
  if (UnwrappedBytes)
    Kernel.Needs += llvm::formatv(" && CUCLID_LARGEST < {0}", UnwrappedBytes);
  return true;
}

void vectorizeGangs(ir::Module &M, Diagnostics &Diags) {
  std::vector<Function *> Helpers;
  for (const Function *F : M.Functions)
    if (F->InGangs)
      llvm::append_range(Helpers, callees(F));
  passGeometry(M, Helpers);
  llvm::erase_if(M.Functions, [&](Function *F) {
    return F->InGangs && !vectorize(M, *F, Diags);
  });
}

} // namespace cuclid
