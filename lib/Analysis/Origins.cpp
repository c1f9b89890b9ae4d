#include "Analysis/Origins.h"
#include "Analysis/CallGraph.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

/// Is it a remainder or a masking that can be wide only if its right operand
/// is?
static bool isBoundedByRight(const Expr *E) {
  if (E->Operator != Op::Rem && E->Operator != Op::And)
    return false;
  if (const std::optional<int64_t> Bound = integerValue(E->operand(1)))
    return isUInt<32>(*Bound);
  // A small negative mask keeps the high bits.
  const Type *Ty = ignoreImplicit(E->operand(1))->Ty;
  return E->Operator == Op::Rem || (!Ty->Signed && Ty->Bits <= 32);
}

/// May the host or another block have written what is traced there?
bool Origins::isOutside(const Expr *Place) const {
  const Var *Root = rootVariable(Place);
  const Space In = accessOf(Place).In;
  return What != Homes && In != Space::Private && In != Space::Local &&
         !(Root && Root->Kind == Storage::Table);
}

Origins::Origins(ArrayRef<Function *> Reached, Traced What) : What(What) {
  for (const Function *F : Reached)
    Addressed.insert_range(addressedVariables(F->Body));
  for (auto [I, Param] :
       enumerate(ArrayRef(Reached.back()->Params).take_front(MostParams)))
    if (What == Homes)
      HomeOf[Param] = Set(1) << I;
    else if (traces(Param->Ty))
      add(keyOf(Param), Set(1) << I);
  do {
    Changed = false;
    for (const Function *F : Reached)
      visit(F);
  } while (Changed);
}

bool Origins::traces(const Type *Ty) const {
  return What == Values || Ty->holds([&](const Type *Part) {
    return Part->isPointer() ||
           (What == Distances && Part->isInt() && Part->Bits == 64);
  });
}

Origins::Set Origins::ofValue(const Expr *E) const {
  if (!traces(E->Ty))
    return 0;
  if (E->Callee)
    return Known.lookup(E->Callee);
  if (E->isPlace())
    return isOutside(E) ? Memory : Known.lookup(keyOf(rootVariable(E)));
  if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
    return ofPlace(E->operand());
  if (E->is(ExprKind::Geometry))
    return E->geometry() == Geometry::ThreadIdx  ? Thread
           : E->geometry() == Geometry::BlockIdx ? Block
                                                 : 0;
  if (What == Distances && isBoundedByRight(E))
    return ofValue(E->operand(1));
  const bool Reads = E->Primitive && E->Primitive->is(Builtin::Effects);
  Set Any = 0;
  for (const Expr *Operand : E->Operands)
    Any |= Reads && Operand->Ty->isPointer() ? Memory : ofValue(Operand);
  return Any;
}

Origins::Set Origins::ofPlace(const Expr *E) const {
  if (E->Variable && E->Variable->Kind == Storage::Managed)
    return ManagedVariables;
  if (E->Variable)
    return HomeOf.lookup(E->Variable);
  if (!E->isPlace() || E->Operands.empty())
    return 0;
  const Expr *Base = E->operand();
  return (Base->Ty->isPointer() ? ofValue(Base) : ofPlace(Base)) |
         (E->is(ExprKind::Index) ? ofValue(E->operand(1)) : 0);
}

/// All that pointers can reach has one key.
const void *Origins::keyOf(const Var *V) const {
  return V && !Addressed.contains(V) ? static_cast<const void *>(V) : this;
}

void Origins::add(const void *Key, Set More) {
  if (More & ~Known.lookup(Key)) {
    Known[Key] |= More;
    Changed = true;
  }
}

void Origins::visit(const Function *F) {
  walkStmts(F->Body, [&](const Stmt *S) {
    if (S->Value && S->Variable)
      add(keyOf(S->Variable), ofValue(S->Value));
    else if (S->Value && S->is(StmtKind::Return))
      add(F, ofValue(S->Value));
  });
  walkExprs(F->Body, [&](const Expr *E) {
    if (E->is(ExprKind::Assign) && !isOutside(E->operand()))
      add(keyOf(rootVariable(E->operand())), ofValue(E->operand(1)));
    if (E->Callee)
      for (auto [Param, Given] : zip(E->Callee->Params, E->Operands))
        add(keyOf(Param), ofValue(Given));
  });
}

bool mayStoreTo(Function *Kernel, const Var *Param) {
  const size_t Position = find(Kernel->Params, Param) - Kernel->Params.begin();
  if (Position >= Origins::MostParams)
    return true;
  const std::vector<Function *> Reached = calleesFirst(Kernel);
  const Origins From(Reached, Origins::Homes);
  Origins::Set Stored = 0;
  for (const Function *F : Reached)
    walkExprs(F->Body, [&](const Expr *E) {
      if (E->isStore())
        Stored |= From.ofPlace(E->operand());
      // These lose sight of an address.
      if (E->Primitive || (E->is(ExprKind::Cast) && E->Ty->isInt()) ||
          (E->is(ExprKind::Member) &&
           E->operand()->Ty->Rec->Kind == RecordKind::Union))
        for (const Expr *Given : E->Operands)
          Stored |= From.ofValue(Given);
    });
  return (Stored | From.inMemory()) >> Position & 1;
}

} // namespace cuclid
