#include "Analysis/Locals.h"
#include "Analysis/CallGraph.h"

namespace cuclid {
using namespace ir;

Var *storedVariable(const Expr *E) {
  return E->isStore() ? rootVariable(E->operand()) : nullptr;
}

const Var *pointerBehind(const Expr *Place) {
  while (Place->is(ExprKind::Member) ||
         (Place->is(ExprKind::Index) && Place->operand()->Ty->isArray()))
    Place = Place->operand();
  bool IsIndirect = Place->is(ExprKind::Index) || Place->is(ExprKind::Deref);
  return IsIndirect ? Place->operand()->Variable : nullptr;
}

VarSet storedVariables(const Block &Body) {
  VarSet Stored;
  walkExprs(Body, [&](Expr *E) {
    if (Var *V = storedVariable(E))
      Stored.insert(V);
  });
  return Stored;
}

VarSet addressedVariables(const Block &Body) {
  VarSet Addressed;
  walkExprs(Body, [&](const Expr *E) {
    if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
      if (const Var *V = rootVariable(E->operand()))
        Addressed.insert(V);
  });
  return Addressed;
}

bool isHarmlessAddress(const Expr *Place, ExprTest Trusted) {
  if (Place->is(ExprKind::Var))
    return true;
  if (!Place->isPlace())
    return isHarmless(Place, Trusted);
  return llvm::all_of(Place->Operands, [&](const Expr *Part) {
    bool IsContainer = Place->is(ExprKind::Member) || Part->Ty->isArray();
    return IsContainer ? isHarmlessAddress(Part, Trusted)
                       : isHarmless(Part, Trusted);
  });
}

static bool isHarmlessAlone(const Expr *E) {
  switch (E->Kind) {
  case ExprKind::Var:
    return !E->Variable->isOfModule() && !E->Variable->Volatile;
  case ExprKind::Index:
    return E->operand()->Ty->isArray() && integerValue(E->operand(1));
  case ExprKind::Binary:
    if (E->Ty->isInt() && (E->Operator == Op::Div || E->Operator == Op::Rem))
      return integerValue(E->operand(1)).value_or(0) > 0 ||
             (E->operand(1)->is(ExprKind::Geometry) &&
              E->operand(1)->geometry() >= Geometry::BlockDim);
    return true;
  case ExprKind::Builtin:
    return E->Primitive->Traits == 0;
  case ExprKind::Deref:
  case ExprKind::Call:
  case ExprKind::Indirect:
    return false;
  default:
    return !E->isStore();
  }
}

bool isHarmless(const Expr *E, ExprTest Trusted) {
  if (Trusted && Trusted(E))
    return true;
  if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
    return isHarmlessAddress(E->operand(), Trusted);
  return isHarmlessAlone(E) && llvm::all_of(E->Operands, [&](const Expr *A) {
           return isHarmless(A, Trusted);
         });
}

/// Might \p E write through a pointer, or let one outlive its function?
static bool mayMisusePointer(const Expr *E) {
  if (E->isStore()) {
    const Var *V = storedVariable(E);
    return !V || V->isOfModule();
  }
  bool Converts = E->is(ExprKind::Cast) && E->Ty->isInt();
  return (Converts || E->is(ExprKind::Builtin)) &&
         llvm::any_of(E->Operands,
                      [](const Expr *A) { return A->Ty->isPointer(); });
}

Escapes::Escapes(const ir::Module &M)
    : Writers(functionsReaching(M, mayMisusePointer)) {}

bool Escapes::onlyReads(const Function *F) const {
  return !Writers.contains(F) && !F->Result->holdsPointer();
}

VarSet Escapes::changedIn(const Block &Body) const {
  VarSet Changed = in(Body);
  Changed.insert_range(storedVariables(Body));
  return Changed;
}

VarSet Escapes::in(const Block &Body) const {
  llvm::DenseSet<const Expr *> Addresses;
  walkExprs(Body, [&](const Expr *E) {
    if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
      Addresses.insert(E);
    if (!E->is(ExprKind::Call) || !onlyReads(E->Callee))
      return;
    for (const Expr *Arg : E->Operands) {
      while (Arg->is(ExprKind::Cast) && Arg->Ty->isPointer())
        Arg = Arg->operand();
      Addresses.erase(Arg);
    }
  });
  VarSet Escaped;
  for (const Expr *Address : Addresses)
    if (const Var *V = rootVariable(Address->operand()); V && !V->isOfModule())
      Escaped.insert(V);
  return Escaped;
}

} // namespace cuclid
