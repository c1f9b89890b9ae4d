#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Transform/Passes.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

bool isImplicit(const Expr *E) { return E->is(ExprKind::Cast) && E->Implicit; }

const Type *writtenType(const Expr *E) { return ignoreImplicit(E)->Ty; }

/// Does the conversion \p E leave every value as it was?
bool keepsValue(const Expr *E) {
  const Type *From = E->operand()->Ty, *To = E->Ty;
  if (From->isPointer() || To->isPointer())
    return From->size() == To->size();
  if (From->isBool())
    return true;
  if (From->Kind != To->Kind)
    return false;
  return From->Bits < To->Bits && (To->Signed || !From->Signed);
}

class CastSpeller {
public:
  explicit CastSpeller(ir::Module &M) : B(M) {}

  /// C converts whatever is assigned, passed, returned or tested, so only the
  /// other operands need a look.
  void operandsOf(Expr *E) {
    MutableArrayRef<Expr *> Operands = E->Operands;
    switch (E->Kind) {
    case ExprKind::Builtin:
      if (!E->Primitive->Name.starts_with("cuclid_"))
        for (Expr *&Operand : Operands)
          spell(Operand);
      break;
    case ExprKind::Conditional:
      if (writtenType(Operands[0])->isFloat())
        spell(Operands[0]);
      balance(Operands[1], Operands[2]);
      break;
    case ExprKind::Binary:
      binary(E);
      break;
    case ExprKind::Assign:
      if (E->Operator != Op::None)
        binary(E);
      break;
    case ExprKind::Unary:
      if (E->Operator != Op::Not)
        promote(Operands[0]);
      break;
    case ExprKind::Cast:
    case ExprKind::Index:
      spellUnlessKept(Operands.back());
      break;
    default:
      break;
    }
  }

private:
  void spell(Expr *&E) {
    if (!isImplicit(E))
      return;
    const Expr *From = E->operand();
    if (From->is(ExprKind::Literal) && From->Ty->isInt() &&
        E->Ty->size() >= 4 && E->Ty->isArithmetic() &&
        static_cast<int64_t>(From->Bits) >= 0 &&
        From->Text.find_first_of("x'") == std::string::npos)
      E = B.number(E->Ty, static_cast<int64_t>(From->Bits));
    else
      E->Implicit = false;
  }

  void spellUnlessKept(Expr *&E) {
    if (isImplicit(E) && !keepsValue(E))
      spell(E);
  }

  void promote(Expr *&E) {
    if (B.promoted(writtenType(E)) != E->Ty)
      spell(E);
  }

  void binary(Expr *E) {
    Expr *&Left = E->Operands[0], *&Right = E->Operands[1];
    if (isLogical(E->Operator) || E->Operator == Op::Comma)
      return;
    if (isShift(E->Operator) || Left->Ty->isPointer() ||
        Right->Ty->isPointer()) {
      if (isShift(E->Operator))
        promote(Left);
      else
        spellUnlessKept(Left);
      spellUnlessKept(Right);
    } else {
      balance(Left, Right);
    }
  }

  /// Makes sure that the usual arithmetic conversions end at the right type.
  void balance(Expr *&Left, Expr *&Right) {
    const Type *Wanted = Right->Ty;
    if (!Wanted->isArithmetic())
      return;
    auto Written = [&](const Expr *E) {
      const Type *Ty = writtenType(E);
      return Ty->isPointer() ? B.M.uintType(64) : Ty;
    };
    for (Expr **Operand : {&Left, &Right})
      if (B.common(Written(Left), Written(Right)) != Wanted)
        spell(*Operand);
  }

  Builder B;
};

} // namespace

void spellCasts(ir::Module &M, Diagnostics &) {
  CastSpeller Spell(M);
  for (const Function *F : M.Functions)
    walkExprs(F->Body, [&](Expr *E) { Spell.operandsOf(E); });
}

} // namespace cuclid
