#include "Analysis/CallGraph.h"
#include "Transform/Passes.h"
#include <deque>

using namespace llvm;

namespace cuclid {
using namespace ir;

void keepReachable(ir::Module &M, Diagnostics &Diags) {
  struct Arrival {
    const Function *Caller = nullptr;
    Loc Where;
  };
  DenseMap<const Function *, Arrival> Arrivals;
  auto ShowChain = [&](const Function *F) {
    for (Arrival From; (From = Arrivals.lookup(F)).Caller; F = From.Caller)
      Diags.report(From.Where, Diag::CalledFrom, F->SourceName,
                   From.Caller->SourceName);
  };
  // What goes wrong in a library is shown at the user's call.
  auto Report = [&](const Function *F, Loc Where, Diag Id,
                    const auto &...Args) {
    Loc Inside = Where;
    for (Arrival From; F && F->IsLibrary && (From = Arrivals.lookup(F)).Caller;
         F = From.Caller)
      Where = From.Where;
    Diags.report(Where, Id, Args...);
    if (Inside != Where)
      Diags.report(Inside, Diag::InLibrary);
    ShowChain(F);
  };
  auto Undefined = [&](const Function *User, Loc Where, StringRef Name) {
    Report(User, Where, Diag::Undefined, Name);
  };

  // Breadth first, so that each chain is a shortest one.
  std::deque<const Function *> Queue;
  append_range(Queue, kernels(M));
  for (; !Queue.empty(); Queue.pop_front()) {
    const Function *F = Queue.front();
    for (const Problem &P : F->Problems)
      Report(F, P.Where, Diag::Unsupported, P.What, P.Hint);
    walkExprs(F->Body, [&](const Expr *E) {
      Loc Where = E->Where ? E->Where : F->Where;
      if (E->Variable && E->Variable->IsExtern)
        Undefined(F, Where, E->Variable->Name);
      if (E->Callee && E->Callee->IsExtern)
        Undefined(F, Where, E->Callee->SourceName);
      else if (E->Callee && Arrivals.try_emplace(E->Callee, F, Where).second)
        Queue.push_back(E->Callee);
    });
  }
  for (Var *V : M.Variables)
    walkExprs(V->Init, [&](const Expr *E) {
      if (E->Variable && E->Variable->IsExtern)
        Undefined(nullptr, V->Where, E->Variable->Name);
    });
  removeUnreachable(M);
}

} // namespace cuclid
