#include "Lower/ByValue.h"
#include "Analysis/CallGraph.h"
#include "IR/Builder.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

using Functions = DenseSet<const Function *>;

bool callsImpure(const Expr *E, const Functions &Pure) {
  return (E->Callee && !Pure.contains(E->Callee)) ||
         E->is(ExprKind::Indirect) || (E->Primitive && E->Primitive->Traits);
}

/// Does \p F change nothing but its own variables?
bool isPure(const Function &F, const Functions &Pure) {
  bool Changes = F.IsExtern;
  walkExprs(F.Body, [&](const Expr *E) {
    const Var *Target = E->isStore() ? rootVariable(E->operand()) : nullptr;
    Changes |= (E->isStore() && (!Target || Target->isOfModule())) ||
               callsImpure(E, Pure);
  });
  return !Changes;
}

/// A reference that is read only sometimes may be to nothing the other times.
bool hasBranches(const Function &F) {
  bool Found = any_of(F.Body, [](const Stmt *S) {
    return !S->Body.empty() || !S->Else.empty();
  });
  return Found || contains(F.Body, [](const Expr *E) {
           return E->is(ExprKind::Conditional) || isLogical(E->Operator) ||
                  E->Inner;
         });
}

/// The pointer through which \p Place is reached, if it is a variable.
const Var *reachedThrough(const Expr *Place) {
  if (Place->is(ExprKind::Deref))
    return Place->operand()->Variable;
  return Place->is(ExprKind::Member) || Place->is(ExprKind::Index)
             ? reachedThrough(Place->operand())
             : nullptr;
}

bool isOnlyRead(const Function &F, const Var *Param) {
  constexpr uint64_t MaxBytes = 16;
  const Type *Ty = Param->Ty;
  if (!Param->IsReference || !Ty->isPointer() || !Ty->Via.Const ||
      Ty->Via.Volatile || Ty->Element->isArray() ||
      Ty->Element->size() > MaxBytes)
    return false;
  int Uses = 0, Reads = 0;
  walkExprs(F.Body, [&](const Expr *E) {
    Uses += E->Variable == Param;
    Reads += E->is(ExprKind::Deref) && E->operand()->Variable == Param;
    if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
      Reads -= reachedThrough(E->operand()) == Param;
  });
  return Uses && Uses == Reads;
}

/// What \p Pointer points to. A temporary that was made only to be pointed to
/// turns back into its value.
Expr *target(Builder &B, Expr *Pointer) {
  if (Pointer->Operator == Op::Comma && Pointer->operand()->Inner &&
      Pointer->operand(1)->is(ExprKind::AddressOf)) {
    const Block &Setup = Pointer->operand()->Inner->Body;
    const Var *Temporary = Pointer->operand(1)->operand()->Variable;
    if (Setup.size() == 1 && Temporary &&
        Setup.front()->Variable == Temporary && Setup.front()->Value)
      return Setup.front()->Value;
  }
  return B.deref(Pointer);
}

/// A reference sees what the other arguments do to its target, so the target is
/// read after any that may change it.
Expr *adaptCall(Builder &B, Expr *Call, const DenseSet<const Var *> &Changed,
                const Functions &Pure) {
  const std::vector<Var *> &Params = Call->Callee->Params;
  if (none_of(Params, [&](const Var *V) { return Changed.contains(V); }))
    return Call;
  size_t Early = 0;
  for (auto [I, Given] : enumerate(Call->Operands))
    walkExprs(Given, [&, I = I](const Expr *E) {
      if (E->isStore() || callsImpure(E, Pure))
        Early = Params.size() == 1 ? 0 : I + 1;
    });
  Block Setup;
  for (auto [I, Given] : enumerate(Call->Operands)) {
    if (I < Early && !isInvariant(Given))
      Given = B.spill(Given, Setup, "argument");
    if (Changed.contains(Params[I]))
      Given = target(B, Given);
  }
  return B.after(std::move(Setup), Call);
}

} // namespace

void passByValue(ir::Module &M, const Functions &Entries) {
  Builder B(M);
  Functions Pure;
  DenseSet<const Var *> Changed;
  for (Function *F : calleesFirst(M.Functions)) {
    walkExprs(F->Body, [&](Expr *&E) {
      if (E->Callee)
        E = adaptCall(B, E, Changed, Pure);
    });
    if (!isPure(*F, Pure))
      continue;
    Pure.insert(F);
    if (!F->Routes.empty() || Entries.contains(F) || hasBranches(*F))
      continue;
    for (auto [I, Param] : enumerate(F->Params)) {
      if (!isOnlyRead(*F, Param))
        continue;
      Param->Ty = Param->Ty->Element;
      Param->IsReference = Param->Restrict = false;
      Changed.insert(Param);
      // Another file may know less about the callees, and decide otherwise.
      F->LinkName += ".value" + utostr(I);
      walkExprs(F->Body, [&](Expr *&E) {
        if (E->is(ExprKind::Deref) && E->operand()->Variable == Param)
          E = B.ref(Param);
      });
    }
  }
}

} // namespace cuclid
