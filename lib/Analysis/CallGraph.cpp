#include "Analysis/CallGraph.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

std::vector<Function *> callees(const Function *F) {
  SetVector<Function *, std::vector<Function *>> Found;
  walkExprs(F->Body, [&](const Expr *E) {
    if (E->Callee)
      Found.insert(E->Callee);
  });
  return Found.takeVector();
}

static void addAfterCallees(Function *F, DenseSet<const Function *> &Seen,
                            std::vector<Function *> &Order) {
  if (!Seen.insert(F).second)
    return;
  for (Function *Callee : callees(F))
    addAfterCallees(Callee, Seen, Order);
  Order.push_back(F);
}

std::vector<Function *> calleesFirst(ArrayRef<Function *> Roots) {
  DenseSet<const Function *> Seen;
  std::vector<Function *> Order;
  for (Function *Root : Roots)
    addAfterCallees(Root, Seen, Order);
  return Order;
}

// Kosaraju's algorithm: callers first, each takes the callers not yet taken.
std::vector<std::vector<Function *>> cycles(const ir::Module &M) {
  std::vector<Function *> Order = calleesFirst(M.Functions);
  DenseMap<const Function *, std::vector<Function *>> Callers;
  for (Function *F : Order)
    for (const Function *Callee : callees(F))
      Callers[Callee].push_back(F);

  std::vector<std::vector<Function *>> Cycles;
  DenseSet<const Function *> Taken;
  for (Function *F : reverse(Order)) {
    if (!Taken.insert(F).second)
      continue;
    std::vector<Function *> Group = {F};
    for (size_t I = 0; I < Group.size(); ++I)
      for (Function *Caller : Callers[Group[I]])
        if (Taken.insert(Caller).second)
          Group.push_back(Caller);
    if (Group.size() > 1 || is_contained(Callers[F], F))
      Cycles.push_back(std::move(Group));
  }
  return Cycles;
}

std::vector<Function *> kernels(const ir::Module &M) {
  std::vector<Function *> Kernels;
  copy_if(M.Functions, std::back_inserter(Kernels),
          [](const Function *F) { return F->IsKernel; });
  return Kernels;
}

DenseSet<const Function *> functionsReaching(const ir::Module &M,
                                             ExprTest Test) {
  return functionsReaching(M.Functions, Test);
}

DenseSet<const Function *> functionsReaching(ArrayRef<Function *> Roots,
                                             ExprTest Test) {
  DenseSet<const Function *> Reaching;
  for (const Function *F : calleesFirst(Roots))
    if (contains(F->Body, [&](const Expr *E) {
          return Test(E) || (E->Callee && Reaching.contains(E->Callee));
        }))
      Reaching.insert(F);
  return Reaching;
}

void removeUnreachable(ir::Module &M) {
  M.Functions = calleesFirst(kernels(M));
}

} // namespace cuclid
