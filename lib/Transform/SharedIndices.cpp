#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Transform/Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace cuclid {
using namespace ir;
namespace {

bool isUnsignedWord(const Type *Ty) {
  return Ty->isInt() && !Ty->Signed && Ty->Bits == 32;
}

class Signer {
public:
  explicit Signer(ir::Module &M) : B(M) {}

  void function(const Function &F) {
    walkStmts(F.Body, [&](const Stmt *S) {
      if (S->Variable && S->Value && mayBeNegative(S->Value))
        Negative.insert(S->Variable);
    });
    walkExprs(F.Body, [&](Expr *E) {
      const bool Moves = E->is(ExprKind::Binary) && E->Operator == Op::Add &&
                         E->operand()->Ty->isPointer();
      if (!Moves && !E->is(ExprKind::Index))
        return;
      Expr *&Index = E->Operands[1];
      if ((Moves ? E->Ty->Via : accessOf(E)).In == Space::Local &&
          mayBeNegative(Index))
        Index = B.cast(Index, B.M.intType());
    });
  }

private:
  /// Did the author think of this unsigned value as one that can be below zero?
  bool mayBeNegative(const Expr *E) const {
    if (!isUnsignedWord(E->Ty))
      return false;
    if (std::optional<int64_t> Known = integerValue(E))
      return !llvm::isInt<32>(*Known);
    if (E->Operator == Op::Add || E->Operator == Op::Mul)
      return llvm::any_of(
          E->Operands, [&](const Expr *Part) { return mayBeNegative(Part); });
    return llvm::is_contained({Op::Sub, Op::Neg, Op::Complement},
                              E->Operator) ||
           Negative.contains(E->Variable);
  }

  Builder B;
  llvm::DenseSet<const Var *> Negative;
};

} // namespace

void signSharedIndices(ir::Module &M, Diagnostics &) {
  for (const Function *F : M.Functions)
    Signer(M).function(*F);
}

} // namespace cuclid
