#include "Lower/FunctionLowering.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuclid {
using ir::Block;
using ir::StmtKind;

/// \p Declared is the condition's variable, and \p First a range's element.
ir::Stmt *FunctionLowering::loop(StmtKind Kind, const Expr *Condition,
                                 const VarDecl *Declared, const Expr *Step,
                                 const Stmt *Body, const Stmt *First) {
  ir::Stmt *Loop = B.stmt(Kind);
  size_t Depth = Cleanups.size();
  llvm::SaveAndRestore Break(BreakDepth, Depth), Continue(ContinueDepth, Depth);
  llvm::SaveAndRestore End(ScopeEnd, Body->getEndLoc());
  Block Inner;
  if (Declared) {
    if (Step)
      Unit.problem("a variable in the condition of a 'for' with a step",
                   "declare it in the loop's body");
    declare(Declared, Inner);
    ir::Stmt *Exit =
        Inner.emplace_back(B.ifThen(B.negate(fullValue(Condition)), {}));
    leaveTo(Depth, Exit->Body);
    Exit->Body.push_back(B.stmt(StmtKind::Break));
    Loop->Value = B.boolean(true);
  } else if (Condition) {
    Loop->Value = fullValue(Condition);
  }
  if (Step) {
    Block Stepping;
    complete(Stepping, [&](Block &Inner) { discard(Step, Inner); });
    if (!Stepping.empty())
      Loop->Step = Stepping.size() == 1 && Stepping.front()->is(StmtKind::Expr)
                       ? Stepping.front()->Value
                       : B.after(Stepping, nullptr);
  }
  if (First)
    dispatch(First, Inner);
  llvm::append_range(Inner, scope(Body, Loop));
  if (!ir::endsInJump(Inner))
    leaveTo(Depth, Inner);
  Cleanups.resize(Depth);
  Loop->Body = std::move(Inner);
  return Loop;
}

/// Moves the declarations before \p Loop into its first clause, unless they
/// have destructors to run after it.
static void adopt(ir::Stmt *Loop, Block &Header, bool HasCleanups) {
  if (!HasCleanups)
    Loop->Init = std::exchange(Header, {});
  Header.push_back(Loop);
}

void FunctionLowering::forStatement(const ForStmt *S, Block &Out) {
  size_t Depth = Cleanups.size();
  withHeader(S, S->getInit(), Out, [&](Block &Inner) {
    B.Where = Unit.locate(S->getBeginLoc());
    adopt(loop(StmtKind::For, S->getCond(), S->getConditionVariable(),
               S->getInc(), S->getBody()),
          Inner, Cleanups.size() > Depth);
  });
}

void FunctionLowering::rangeFor(const CXXForRangeStmt *S, Block &Out) {
  const auto *Range = llvm::cast<VarDecl>(S->getRangeStmt()->getSingleDecl());
  withHeader(S, S->getInit(), Out, [&](Block &Inner) {
    // A range that has a name needs no second one.
    const auto *Named = dyn_cast<DeclRefExpr>(Range->getInit()->IgnoreParens());
    if (Named)
      Places[Range] = place(Named);
    else
      declare(Range, Inner);

    if (!Range->getType().getNonReferenceType()->isArrayType()) {
      dispatch(S->getBeginStmt(), Inner);
      dispatch(S->getEndStmt(), Inner);
      Inner.push_back(loop(StmtKind::For, S->getCond(), nullptr, S->getInc(),
                           S->getBody(), S->getLoopVarStmt()));
      return;
    }
    Node Array = declared(Range);
    ir::Stmt *Counting =
        B.countTo(B.variable("i", M.intType()),
                  B.number(static_cast<int64_t>(Array->Ty->Count)), {});
    Places[S->getBeginStmt()->getSingleDecl()] =
        B.addressOf(B.index(Array, B.ref(Counting->Init.front()->Variable)));
    ir::Stmt *Loop = loop(StmtKind::For, nullptr, nullptr, nullptr,
                          S->getBody(), S->getLoopVarStmt());
    std::tie(Loop->Init, Loop->Value, Loop->Step) =
        std::tie(Counting->Init, Counting->Value, Counting->Step);
    Inner.push_back(Loop);
  });
}

void FunctionLowering::attributed(const AttributedStmt *S, Block &Out) {
  size_t First = Out.size();
  dispatch(S->getSubStmt(), Out);
  if (First == Out.size())
    return;
  ir::Stmt *Loop = Out.back();
  if (Loop->is(StmtKind::Block))
    for (ir::Stmt *Inner : Loop->Body)
      Loop = Inner->isLoop() ? Inner : Loop;
  for (const Attr *A : S->getAttrs()) {
    const auto *Hint = dyn_cast<LoopHintAttr>(A);
    if (!Hint || !Loop->isLoop() ||
        (Hint->getOption() != LoopHintAttr::Unroll &&
         Hint->getOption() != LoopHintAttr::UnrollCount))
      continue;
    Loop->Text =
        Hint->getState() == LoopHintAttr::Disable ? "unroll 1" : "unroll";
    if (Hint->getState() == LoopHintAttr::Numeric)
      Loop->Text += " " + llvm::toString(
                              Hint->getValue()->EvaluateKnownConstInt(AST), 10);
  }
}

} // namespace cuclid
