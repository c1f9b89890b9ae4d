#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Transform/Passes.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

using Candidates = std::vector<std::pair<const Constant *, Function *>>;

/// A selector is the dispatcher's name, a colon, and what makes it unique.
static Function *makeDispatcher(Builder &B, const Expr *Call,
                                const Candidates &Targets) {
  B.Where = Call->Where;
  std::vector<Var *> Params;
  for (auto [I, Operand] : enumerate(Call->Operands)) {
    const Var *Model =
        I && !Targets.empty() ? Targets.front().second->Params[I - 1] : nullptr;
    Params.push_back(B.variable(Model ? Model->Name : "id", Operand->Ty,
                                Storage::Parameter));
  }
  Function *F =
      B.function(StringRef(Call->Text).split(':').first, Call->Ty, Params);

  Block Cases;
  DenseSet<uint64_t> Ids;
  for (auto [Id, Target] : Targets) {
    if (!Ids.insert(Id->Value->Bits).second)
      continue;
    SmallVector<Expr *> Args;
    for (Var *Param : drop_begin(Params))
      Args.push_back(B.ref(Param));
    Cases.push_back(B.stmt(StmtKind::Case, B.ref(Id)));
    if (F->Result->isVoid())
      append_values(Cases, B.eval(B.call(Target, Args)), B.returning());
    else
      Cases.push_back(B.returning(B.convert(B.call(Target, Args), F->Result)));
  }
  F->Body = {B.stmt(StmtKind::Switch, B.ref(Params.front()), std::move(Cases)),
             B.eval(B.trap("this call, or one like it, went through a pointer "
                           "to no device function"))};
  if (!F->Result->isVoid())
    F->Body.push_back(B.returning(B.zero(F->Result)));
  return F;
}

void dispatchIndirectCalls(ir::Module &M, Diagnostics &) {
  StringMap<Candidates> Targets;
  for (Function *F : M.Functions)
    for (const Route &R : F->Routes)
      Targets[R.Selector].emplace_back(R.Id, F);

  Builder B(M);
  StringMap<Function *> Dispatchers;
  for (Function *F : std::vector(M.Functions))
    walkExprs(F->Body, [&](Expr *&E) {
      if (!E->is(ExprKind::Indirect))
        return;
      Function *&Dispatcher = Dispatchers[E->Text];
      if (!Dispatcher)
        Dispatcher = makeDispatcher(B, E, Targets[E->Text]);
      B.Where = E->Where;
      E = B.call(Dispatcher, E->Operands);
    });
}

} // namespace cuclid
