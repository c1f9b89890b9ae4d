#include "Analysis/CallGraph.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"
#include "llvm/ADT/StringMap.h"

namespace cuclid {
using namespace ir;

/// Makes \p Kernel call \p Copy, its twin in gangs, where that one can run.
static void preferGangs(Builder &B, Function &Kernel, Function &Copy) {
  Expr *InLoops = outlineBody(B, Kernel, "loops", Inlining::Always);
  Expr *InGangs = clone(B.M, InLoops);
  InGangs->Callee = &Copy;
  Copy.Name += "_gangs";
  Copy.IsKernel = false;
  Copy.MaxThreads = 0;
  Copy.Inline = Inlining::Always;
  Copy.Comment.clear();
  Kernel.Body = {B.eval(B.builtin(
      "CUCLID_IN_GANGS_IF", B.M.voidType(),
      {namedNumber(B, Copy.Needs), InGangs, InLoops}, Builtin::Effects))};
}

void makeBlockFunctions(ir::Module &M, Diagnostics &) {
  Builder B(M);
  llvm::StringMap<Function *> Copies;
  std::vector<Function *> Kernels, Blocks;
  for (Function *Kernel : kernels(M))
    (Kernel->InGangs ? Copies[Kernel->LinkName] : Kernels.emplace_back()) =
        Kernel;
  for (Function *Kernel : Kernels) {
    B.Where = Kernel->Where;
    if (Function *Copy = Copies.lookup(Kernel->LinkName))
      preferGangs(B, *Kernel, *Copy);
    Expr *Call = outlineBody(B, *Kernel, "block", Inlining::Never);
    Kernel->Body = {B.eval(Call)};
    Blocks.push_back(Call->Callee);
  }
  passGeometry(M, Blocks);
  removeUnreachable(M);
}

} // namespace cuclid
