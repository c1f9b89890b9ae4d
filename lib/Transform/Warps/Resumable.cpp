#include "Analysis/CallGraph.h"
#include "Analysis/Obstacles.h"
#include "Transform/Warps/Fibers.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;
namespace {

/// As loops over lanes, each costs a driver about 40 ms to compile. A library
/// brings its kernels by the dozen.
constexpr unsigned MaxLaneExchanges = 80, MaxLibraryExchanges = 16;

void explain(const Function &Kernel, const Obstacle &Why, Diagnostics &Diags) {
  Diags.report(Kernel.Where, Diag::ResumableForm, Kernel.SourceName);
  Diags.report(Why.Where, Diag::Because, Why.What);
  if (Why.Because)
    Diags.report(Why.Because.Where, Diag::DependsOn, Why.Because.Cause);
}

/// For each function, how many votes and shuffles it has once flattened.
llvm::DenseMap<const Function *, uint64_t> countExchanges(const ir::Module &M) {
  llvm::DenseMap<const Function *, uint64_t> Counts;
  for (const Function *F : calleesFirst(M.Functions)) {
    uint64_t Count = 0;
    walkExprs(F->Body, [&](const Expr *E) {
      Count += E->isSyncPoint() ? syncPointOf(E)->Brings != SyncPoint::Nothing
                                : Counts.lookup(E->Callee);
    });
    Counts[F] = Count;
  }
  return Counts;
}

/// Gives the form to the kernels that \p IsSure accepts, and to those with an
/// obstacle, which \p Diags is told of if it is given.
void resume(ir::Module &M, Diagnostics *Diags,
            llvm::function_ref<bool(const Function &)> IsSure) {
  SyncMap Sync(M);
  Escapes Escaping(M);
  std::vector<Function *> Chosen = kernels(M);
  llvm::erase_if(Chosen, [&](Function *Kernel) {
    if (!Sync.reaches(Kernel) || Kernel->InGangs)
      return true;
    if (IsSure(*Kernel))
      return false;
    auto [Found, RowMultiple] =
        findObstacle(flatten(M, *Kernel, Sync, Escaping), Escaping);
    if (Found && Diags)
      explain(*Kernel, *Found, *Diags);
    Kernel->RowMultiple = Found ? 1 : RowMultiple;
    return !Found;
  });
  if (!Chosen.empty())
    makeFibers(M, Chosen);
  removeUnreachable(M);
}

} // namespace

void resumeWhereNeeded(ir::Module &M, Diagnostics &Diags) {
  resume(M, &Diags, [](const Function &) { return false; });
}

void resumeWhereNeededOrLarge(ir::Module &M, Diagnostics &) {
  const auto Exchanges = countExchanges(M);
  resume(M, nullptr, [&](const Function &Kernel) {
    return Exchanges.lookup(&Kernel) >
           (Kernel.IsLibrary ? MaxLibraryExchanges : MaxLaneExchanges);
  });
}

void resumeAll(ir::Module &M, Diagnostics &) {
  resume(M, nullptr, [](const Function &) { return true; });
}

} // namespace cuclid
