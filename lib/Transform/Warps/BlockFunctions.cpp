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
  if (Copy.Share) {
    Var *Share = Kernel.Params.emplace_back(B.M.make(*Copy.Share));
    InGangs->Operands.push_back(B.ref(Share));
    // Loops are all the first work-item's.
    InLoops = B.builtin("CUCLID_IF_FIRST", B.M.voidType(),
                        {B.ref(Share), InLoops}, Builtin::Effects);
  }
  Copy.Name += "_gangs";
  Copy.IsKernel = false;
  Copy.MaxThreads = 0;
  Copy.Inline = Inlining::Always;
  Copy.Comment.clear();
  Kernel.Body = {B.eval(B.builtin(
      "CUCLID_IN_GANGS_IF", B.M.voidType(),
      {namedNumber(B, Copy.Needs), InGangs, InLoops}, Builtin::Effects))};
}

/// Makes the work-items of \p Kernel that are neighbours along z share a block.
static void shareBlocks(Builder &B, Function &Kernel) {
  Var *Halvings = Kernel.Params.back();
  Halvings->Name = "halvings";
  Halvings->Passed = ArgKind::Halvings;
  walkExprs(Kernel.Body, [&](Expr *&E) {
    if (E->Variable == Halvings)
      E = B.builtin("CUCLID_SHARE", E->Ty, E);
    else if (E->is(ExprKind::Geometry) && E->axis() == 2 &&
             E->geometry() != Geometry::BlockDim)
      E = B.binary(Op::Shr, E, B.ref(Halvings));
  });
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
  for (Function *Kernel : Kernels)
    if (const Function *Copy = Copies.lookup(Kernel->LinkName);
        Copy && Copy->Share)
      shareBlocks(B, *Kernel);
  removeUnreachable(M);
}

} // namespace cuclid
