#include "Verify/Steps.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace cuclid::reference {

static SmallVector<AllocaInst *> variablesOf(Function &F) {
  SmallVector<AllocaInst *> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Variable = dyn_cast<AllocaInst>(&I);
        Variable && Variable->isStaticAlloca())
      Variables.push_back(Variable);
  return Variables;
}

/// So that padding, and what a program forgets to set, is the same in each run.
static void clearVariables(Function &F) {
  for (AllocaInst *Variable : variablesOf(F)) {
    Variable->moveBefore(F.getEntryBlock().begin());
    IRBuilder<> B(F.getContext());
    B.SetInsertPoint(F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    Type *Ty = Variable->getAllocatedType();
    if (Ty->isSingleValueType())
      B.CreateAlignedStore(Constant::getNullValue(Ty), Variable,
                           Variable->getAlign());
    else
      B.CreateMemSet(Variable, B.getInt8(0),
                     *Variable->getAllocationSize(F.getDataLayout()),
                     Variable->getAlign());
  }
}

static void promoteVariables(Function &F) {
  // Promoting a reference can free the variable that it refers to.
  for (DominatorTree Dominators(F);;) {
    SmallVector<AllocaInst *> Variables = variablesOf(F);
    erase_if(Variables, std::not_fn(isAllocaPromotable));
    if (Variables.empty())
      return;
    PromoteMemToReg(Variables, Dominators);
  }
}

void inlineCalls(Module &M) {
  constexpr unsigned LargestCallee = 150, LargestCaller = 20000;
  std::vector<std::pair<Function *, bool>> CalleesFirst;
  CallGraph Calls(M);
  for (auto Group = scc_begin(&Calls); !Group.isAtEnd(); ++Group)
    for (const CallGraphNode *Node : *Group)
      if (Function *F = Node->getFunction(); F && !F->isDeclaration())
        CalleesFirst.emplace_back(F, Group.hasCycle());

  DenseMap<const Function *, unsigned> Inlinable;
  for (auto [F, IsRecursive] : CalleesFirst) {
    clearVariables(*F);
    promoteVariables(*F);
    SmallVector<CallInst *> Candidates;
    for (Instruction &I : instructions(*F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Inlinable.contains(Call->getCalledFunction()))
        Candidates.push_back(Call);
    unsigned Size = F->getInstructionCount();
    for (CallInst *Call : Candidates) {
      if ((Size += Inlinable[Call->getCalledFunction()]) > LargestCaller)
        break;
      InlineFunctionInfo Info;
      InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                     /*InsertLifetime=*/false);
    }
    promoteVariables(*F);
    if (Size = F->getInstructionCount(); !IsRecursive && Size <= LargestCallee)
      Inlinable[F] = Size;
  }
}

} // namespace cuclid::reference
