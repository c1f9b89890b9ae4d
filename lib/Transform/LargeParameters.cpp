#include "Analysis/CallGraph.h"
#include "Analysis/Origins.h"
#include "IR/Builder.h"
#include "Transform/Passes.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

/// Devices need take only 1 KB of parameters, and later passes add some.
constexpr uint64_t MaxParameterBytes = 768;

bool castsConstAway(Function *Kernel) {
  return any_of(calleesFirst(Kernel), [](const Function *F) {
    return contains(F->Body, [](const Expr *E) {
      return E->is(ExprKind::Cast) && E->operand()->Ty->Via.Const &&
             !E->Ty->Via.Const && !E->Ty->isBool();
    });
  });
}

/// Is \p V changed, or may it be through a pointer?
bool mayChange(Function *Kernel, const Var *V) {
  DenseSet<const Expr *> ToConst;
  if (!castsConstAway(Kernel))
    walkExprs(Kernel->Body, [&](const Expr *E) {
      if (E->Callee)
        for (auto [Given, Param] : zip(E->Operands, E->Callee->Params))
          if (Param->Ty->Via.Const)
            ToConst.insert(Given);
    });
  return !V->Const && contains(Kernel->Body, [&](const Expr *E) {
    return (E->isStore() || E->is(ExprKind::AddressOf) ||
            E->is(ExprKind::Decay)) &&
           rootVariable(E->operand()) == V && !ToConst.contains(E);
  });
}

void passIndirectly(Builder &B, Function *Kernel, Var *&Param) {
  Var *Original = Param;
  bool NeedsCopy = mayChange(Kernel, Original) && mayStoreTo(Kernel, Original);
  Param = B.variable(Original->Name + (NeedsCopy ? "_arg" : ""),
                     B.M.pointerTo(Original->Ty, {.Const = true}),
                     Storage::Parameter);
  Param->Passed = ArgKind::Indirect;
  Param->Restrict = true;
  if (NeedsCopy) {
    Original->Kind = Storage::Auto;
    Kernel->Body.insert(Kernel->Body.begin(),
                        B.decl(Original, B.deref(B.ref(Param))));
    return;
  }
  walkExprs(Kernel->Body, [&](Expr *&E) {
    E = E->Variable == Original ? B.deref(B.ref(Param)) : B.refresh(E);
  });
}

} // namespace

void bufferLargeParameters(ir::Module &M, Diagnostics &) {
  Builder B(M);
  auto Room = [](const Var *V) { return alignTo(V->Ty->size(), 8); };
  for (Function *Kernel : kernels(M)) {
    B.Where = Kernel->Where;
    while (sum_of(map_range(Kernel->Params, Room)) > MaxParameterBytes) {
      Var *&Largest = *max_element(
          Kernel->Params, [&](Var *A, Var *Z) { return Room(A) < Room(Z); });
      if (Room(Largest) == 8)
        break;
      passIndirectly(B, Kernel, Largest);
    }
  }
}

} // namespace cuclid
