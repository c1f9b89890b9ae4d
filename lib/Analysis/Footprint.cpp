#include "Analysis/Footprint.h"
#include "Analysis/CallGraph.h"
#include "Analysis/Leeway.h"
#include "Analysis/Origins.h"
#include "Analysis/SyncPoints.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

bool isGlobalAtomic(const Expr *E) {
  return E->Primitive && E->Primitive->is(Builtin::Atomic) &&
         E->operand()->Ty->Via.In != Space::Local;
}

bool communicates(const Expr *E) {
  if (const Builtin *Called = E->Primitive)
    return Called->is(Builtin::System) || Called->is(Builtin::Assembly) ||
           Called->Name == "cuclid_fence" ||
           Called->Name == "cuclid_fence_system" || isSync(E, SyncId::Yield);
  return E->isPlace() && accessOf(E).Volatile &&
         accessOf(E).In == Space::Global;
}

/// The waits pass leaves loops with barriers alone, so each of those is taken
/// to wait if it could: if it reads global memory with an atomic.
bool mayWaitAsBlock(ArrayRef<Function *> Reached) {
  DenseSet<const Expr *> Discarded;
  std::vector<const Stmt *> Loops;
  for (const Function *F : Reached)
    walkStmts(F->Body, [&](const Stmt *S) {
      if (S->is(StmtKind::Expr))
        Discarded.insert(S->Value);
      if (S->isLoop())
        Loops.push_back(S);
    });
  auto KeepLoopsWith = [&](ExprTest Test) {
    const auto Holders = functionsReaching(Reached.back(), Test);
    erase_if(Loops, [&](const Stmt *S) {
      return !contains(S, [&](const Expr *E) {
        return Test(E) || Holders.contains(E->Callee);
      });
    });
  };
  KeepLoopsWith([&](const Expr *E) {
    return isGlobalAtomic(E) && !Discarded.contains(E);
  });
  KeepLoopsWith(isBlockSync);
  return !Loops.empty();
}

/// A member of a packed record is less aligned than its type.
uint64_t alignmentOf(const Expr *Place) {
  const uint64_t Own = Place->Ty->align();
  return Place->Operands.empty() || Place->operand()->Ty->isPointer()
             ? Own
             : std::min(Own, alignmentOf(Place->operand()));
}

/// The parameters that may move a global pointer by more than 32 bits can, and
/// `Origins::Memory` if what is read from there may.
Origins::Set stridesOf(ArrayRef<Function *> Reached) {
  const Origins From(Reached, Origins::Distances);
  Origins::Set Strides = 0;
  for (const Function *F : Reached)
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->isPlace() && accessOf(E).In == Space::Global)
        Strides |= From.ofPlace(E);
      if (E->Ty->isPointer() && E->Ty->Via.In == Space::Global)
        Strides |= From.ofValue(E);
    });
  return Strides;
}

/// One word for the grid, or one for each block that is told nothing new.
bool isFlag(Origins::Set Address, Origins::Set Value) {
  return !(Address & (Origins::Thread | Origins::Memory)) &&
         !(Address & Origins::Block && Value & Origins::Memory);
}

} // namespace

std::optional<Footprint> footprintOf(Function *Kernel) {
  const std::vector<Function *> Reached = calleesFirst(Kernel);
  bool HasAtomics = false;
  for (const Function *F : Reached) {
    if (contains(F->Body, communicates))
      return std::nullopt;
    HasAtomics |= contains(F->Body, isGlobalAtomic);
  }
  if (Kernel->Params.size() > Origins::MostParams ||
      !hasPlainPointers(Kernel) || (HasAtomics && mayWaitAsBlock(Reached)))
    return std::nullopt;

  const Origins::Set Strides = stridesOf(Reached);
  if (Strides & Origins::Memory)
    return std::nullopt;

  const Origins From(Reached, Origins::Addresses),
      MadeOf(Reached, Origins::Values);
  Footprint Found;
  for (unsigned I = 0; I < Kernel->Params.size(); ++I)
    Found.Params[I].IsStride = Strides >> I & 1;
  auto NoteStore = [&](Origins::Set Params, uint64_t Bytes, bool IsFlag) {
    constexpr uint64_t MostBytes = 16;
    for (; Params; Params &= Params - 1) {
      Footprint::Param &Used = Found.Params[countr_zero(Params)];
      Used.IsFlag = IsFlag && (Used.IsFlag || !Used.Grain);
      Used.Grain = std::min(Used.Grain ? Used.Grain : MostBytes, Bytes);
    }
  };
  bool Leaks = false;
  for (const Function *F : Reached)
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->isStore())
        NoteStore(From.ofPlace(E->operand()), alignmentOf(E->operand()),
                  isFlag(MadeOf.ofPlace(E->operand()),
                         MadeOf.ofValue(E->Operands.back())));
      if (!E->Primitive)
        return;
      for (const Expr *Given : E->Operands) {
        const Origins::Set Params = From.ofValue(Given);
        if (!Params)
          continue;
        const Type *Ty = Given->Ty;
        Leaks |= !Ty->isPointer() || E->Primitive->is(Builtin::Tagged) ||
                 !E->Primitive->is(Builtin::Effects) || E->isSyncPoint();
        Found.HasAtomics |= E->Primitive->is(Builtin::Atomic);
        if (Ty->isPointer() && !Ty->Via.Const)
          NoteStore(Params, Ty->Element->isVoid() ? 1 : Ty->Element->align(),
                    isFlag(MadeOf.ofValue(Given),
                           MadeOf.ofValue(E->Operands.back())));
      }
    });
  return Leaks ? std::nullopt : std::optional(Found);
}

} // namespace cuclid
