#include "Verify/Casts.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace cuclid::reference {

static Expr *unary(ASTContext &AST, UnaryOperatorKind Op, Expr *Of,
                   QualType Ty) {
  return UnaryOperator::Create(AST, Of, Op, Ty,
                               Op == UO_Deref ? VK_LValue : VK_PRValue,
                               OK_Ordinary, Of->getExprLoc(),
                               /*CanOverflow=*/false, FPOptionsOverride());
}

static void hide(ASTContext &AST, CastExpr &Cast) {
  Expr *From = Cast.getSubExpr();
  if (Cast.getCastKind() == CK_BitCast && From->getType()->isPointerType()) {
    Cast.setSubExpr(unary(AST, UO_Plus, From, From->getType()));
  } else if (Cast.getCastKind() == CK_LValueBitCast) {
    auto *OfAddress = ImplicitCastExpr::Create(
        AST, AST.getPointerType(Cast.getType()), CK_BitCast,
        unary(AST, UO_AddrOf, From, AST.getPointerType(From->getType())),
        nullptr, VK_PRValue, FPOptionsOverride());
    Expr *Hidden = unary(AST, UO_Plus, OfAddress, OfAddress->getType());
    Cast.setSubExpr(unary(AST, UO_Deref, Hidden, Cast.getType()));
    Cast.setCastKind(CK_NoOp);
  }
}

void hideAlignmentFromCasts(FunctionDecl &F) {
  for (SmallVector<Stmt *> Pending = {F.getBody()}; !Pending.empty();)
    if (Stmt *Next = Pending.pop_back_val()) {
      llvm::append_range(Pending, Next->children());
      if (auto *Cast = dyn_cast<ExplicitCastExpr>(Next))
        hide(F.getASTContext(), *Cast);
    }
}

} // namespace cuclid::reference
