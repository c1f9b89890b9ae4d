#include "Analysis/Footprint.h"
#include "Analysis/CallGraph.h"
#include "Analysis/Leeway.h"
#include "Analysis/Locals.h"
#include "Analysis/SyncPoints.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

/// Finds which of the kernel's parameters each pointer may come from, as bits.
class Origins {
public:
  explicit Origins(ArrayRef<Function *> Reached) {
    for (const Function *F : Reached)
      Addressed.insert_range(addressedVariables(F->Body));
    for (auto [I, Param] : enumerate(Reached.back()->Params))
      if (Param->Ty->isPointer())
        add(keyOf(Param), uint64_t(1) << I);
    do {
      Changed = false;
      for (const Function *F : Reached)
        visit(F);
    } while (Changed);
  }

  uint64_t ofValue(const Expr *E) const {
    if (!E->Ty->holdsPointer())
      return 0;
    if (E->Callee)
      return Known.lookup(E->Callee);
    if (E->isPlace())
      return Known.lookup(keyOf(rootVariable(E)));
    if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
      return ofPlace(E->operand());
    uint64_t Any = 0;
    for (const Expr *Operand : E->Operands)
      Any |= ofValue(Operand);
    return Any;
  }

  uint64_t ofPlace(const Expr *E) const {
    if (E->Variable && E->Variable->Kind == Storage::Managed)
      return uint64_t(1) << Footprint::ManagedVariables;
    if (!E->isPlace() || E->Operands.empty())
      return 0;
    const Expr *Base = E->operand();
    return Base->Ty->isPointer() ? ofValue(Base) : ofPlace(Base);
  }

private:
  /// All that pointers can reach has one key.
  const void *keyOf(const Var *V) const {
    return V && !Addressed.contains(V) ? static_cast<const void *>(V) : this;
  }

  void add(const void *Key, uint64_t More) {
    if (More & ~Known.lookup(Key)) {
      Known[Key] |= More;
      Changed = true;
    }
  }

  void visit(const Function *F) {
    walkStmts(F->Body, [&](const Stmt *S) {
      if (S->Value && S->Variable)
        add(keyOf(S->Variable), ofValue(S->Value));
      else if (S->Value && S->is(StmtKind::Return))
        add(F, ofValue(S->Value));
    });
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->is(ExprKind::Assign))
        add(keyOf(rootVariable(E->operand())), ofValue(E->operand(1)));
      if (E->Callee)
        for (auto [Param, Given] : zip(E->Callee->Params, E->Operands))
          add(keyOf(Param), ofValue(Given));
    });
  }

  DenseMap<const void *, uint64_t> Known;
  VarSet Addressed;
  bool Changed = false;
};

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

} // namespace

std::optional<Footprint> footprintOf(Function *Kernel) {
  const std::vector<Function *> Reached = calleesFirst(Kernel);
  bool HasAtomics = false;
  for (const Function *F : Reached) {
    if (contains(F->Body, communicates))
      return std::nullopt;
    HasAtomics |= contains(F->Body, isGlobalAtomic);
  }
  if (Kernel->Params.size() > Footprint::ManagedVariables ||
      !hasPlainPointers(Kernel) || (HasAtomics && mayWaitAsBlock(Reached)))
    return std::nullopt;

  const Origins From(Reached);
  Footprint Found;
  auto NoteStore = [&](uint64_t Params, uint64_t Bytes) {
    constexpr uint64_t MostBytes = 16;
    for (; Params; Params &= Params - 1) {
      uint8_t &Grain = Found.Grains[countr_zero(Params)];
      Grain = std::min(Grain ? Grain : MostBytes, Bytes);
    }
  };
  bool Leaks = false;
  for (const Function *F : Reached)
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->isStore())
        NoteStore(From.ofPlace(E->operand()), alignmentOf(E->operand()));
      if (!E->Primitive)
        return;
      for (const Expr *Given : E->Operands) {
        const uint64_t Params = From.ofValue(Given);
        if (!Params)
          continue;
        const Type *Ty = Given->Ty;
        Leaks |= !Ty->isPointer() || E->Primitive->is(Builtin::Tagged) ||
                 !E->Primitive->is(Builtin::Effects) || E->isSyncPoint();
        Found.HasAtomics |= E->Primitive->is(Builtin::Atomic);
        if (Ty->isPointer() && !Ty->Via.Const)
          NoteStore(Params, Ty->Element->isVoid() ? 1 : Ty->Element->align());
      }
    });
  return Leaks ? std::nullopt : std::optional(Found);
}

} // namespace cuclid
