// Statements, and the destructors that run on each way out of a scope.
#include "Lower/FunctionLowering.h"
#include "Lower/Naming.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuclid {
using ir::Block;
using ir::StmtKind;

/// Only the functions of Ptx/Functions.h hold `asm`, and its operands are
/// plain.
static ir::Expr *assembly(const GCCAsmStmt *S, ir::Builder &B,
                          FunctionLowering &Lower) {
  SmallVector<ir::Expr *> Operands;
  SmallVector<std::string> Constraints = {"asm"};
  auto Add = [&](ir::Expr *Operand, StringRef Name, StringRef Constraint) {
    Operands.push_back(Operand);
    Constraints.push_back((Name.empty() ? "" : "[" + Name.str() + "] ") + '"' +
                          Constraint.str() + '"');
  };
  for (unsigned I = 0; I < S->getNumOutputs(); ++I)
    Add(B.addressOf(Lower.value(S->getOutputExpr(I))), S->getOutputName(I),
        S->getOutputConstraint(I));
  for (unsigned I = 0; I < S->getNumInputs(); ++I)
    Add(Lower.value(S->getInputExpr(I)), S->getInputName(I),
        S->getInputConstraint(I));
  if (S->getNumClobbers())
    Constraints.emplace_back("\"memory\"");
  ir::Expr *Kept =
      B.builtin(llvm::join(Constraints, ","), B.M.voidType(), Operands,
                ir::Builtin::Effects | ir::Builtin::Assembly);
  Kept->Text = S->getAsmString();
  Kept->Bits = S->isVolatile();
  return Kept;
}

void FunctionLowering::statement(const Stmt *S, Block &Out) {
  if (!S)
    return;
  B.Where = Unit.locate(S->getBeginLoc());
  unsigned Line = B.Where.Line;
  bool StartsLine = Out.empty() || Out.back()->Where.Line != Line;
  commentsBefore(S->getBeginLoc(), Out);
  size_t First = Out.size();
  dispatch(S, Out);

  if (isa<Expr, DeclStmt, ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S)) {
    Block Inside;
    commentsBefore(S->getEndLoc(), Inside);
    Out.insert(Out.begin() + static_cast<ptrdiff_t>(First), Inside.begin(),
               Inside.end());
    if (First < Out.size())
      Out.back()->Trailing = commentBeside(S->getEndLoc());
  }
  if (First < Out.size() && StartsLine && !F.IsLibrary &&
      !Defining->isImplicit())
    Out[First]->BlankBefore = Unit.Notes.followsBlank(S->getBeginLoc(), Line);
}

void FunctionLowering::dispatch(const Stmt *S, Block &Out) {
  switch (S->getStmtClass()) {
  case Stmt::NullStmtClass:
    return;
  case Stmt::CompoundStmtClass: {
    ir::Stmt *Braced = Out.emplace_back(B.stmt(StmtKind::Block));
    Braced->Body = scope(S, Braced);
    if (Braced->Body.empty())
      Out.pop_back();
    return;
  }
  case Stmt::DeclStmtClass: {
    size_t First = Out.size();
    for (const Decl *D : llvm::cast<DeclStmt>(S)->decls())
      if (const auto *V = dyn_cast<VarDecl>(D))
        declare(V, Out);
      else if (isa<TagDecl>(D))
        skipComments(D->getSourceRange());
    for (size_t I = First + 1; I < Out.size(); ++I)
      Out[I]->Joined = Out[I]->Variable && !Out[I]->Variable->Generated &&
                       Out[I - 1]->Variable && !Out[I - 1]->Variable->Generated;
    return;
  }
  case Stmt::IfStmtClass:
    return ifStatement(llvm::cast<IfStmt>(S), Out);
  case Stmt::SwitchStmtClass:
    return switchStatement(llvm::cast<SwitchStmt>(S), Out);
  case Stmt::WhileStmtClass: {
    const auto *While = llvm::cast<WhileStmt>(S);
    Out.push_back(loop(StmtKind::While, While->getCond(),
                       While->getConditionVariable(), nullptr,
                       While->getBody()));
    return;
  }
  case Stmt::DoStmtClass: {
    const auto *Do = llvm::cast<DoStmt>(S);
    ir::Stmt *Loop =
        loop(StmtKind::DoWhile, Do->getCond(), nullptr, nullptr, Do->getBody());
    // A macro's `do { ... } while (0)` is only braces.
    if (ir::integerValue(Loop->Value) != 0 ||
        leavesBy(Loop->Body, StmtKind::Break) ||
        leavesBy(Loop->Body, StmtKind::Continue))
      Out.push_back(Loop);
    else if (llvm::any_of(Loop->Body, std::mem_fn(&ir::Stmt::Variable)))
      Out.push_back(B.stmt(StmtKind::Block, nullptr, Loop->Body));
    else
      llvm::append_range(Out, Loop->Body);
    return;
  }
  case Stmt::ForStmtClass:
    return forStatement(llvm::cast<ForStmt>(S), Out);
  case Stmt::CXXForRangeStmtClass:
    return rangeFor(llvm::cast<CXXForRangeStmt>(S), Out);
  case Stmt::AttributedStmtClass:
    return attributed(llvm::cast<AttributedStmt>(S), Out);
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
  case Stmt::LabelStmtClass:
    return label(S, Out);
  case Stmt::BreakStmtClass:
  case Stmt::ContinueStmtClass:
    leaveTo(isa<BreakStmt>(S) ? BreakDepth : ContinueDepth, Out);
    Out.push_back(
        B.stmt(isa<BreakStmt>(S) ? StmtKind::Break : StmtKind::Continue));
    return;
  case Stmt::ReturnStmtClass:
    return returnStatement(llvm::cast<ReturnStmt>(S), Out);
  case Stmt::GotoStmtClass:
    return gotoStatement(llvm::cast<GotoStmt>(S), Out);
  case Stmt::GCCAsmStmtClass:
    if (F.IsLibrary && Defining->isInAnonymousNamespace())
      Out.push_back(B.eval(assembly(llvm::cast<GCCAsmStmt>(S), B, *this)));
    else
      unsupported(S);
    return;
  default:
    if (const auto *E = dyn_cast<Expr>(S))
      complete(Out, [&](Block &Inner) { discard(E, Inner); });
    else
      unsupported(S);
  }
}

Block FunctionLowering::scope(const Stmt *S, ir::Stmt *Owner) {
  Block Out;
  size_t Depth = Cleanups.size();
  llvm::SaveAndRestore End(ScopeEnd, S->getEndLoc());
  llvm::SaveAndRestore At(B.Where);
  if (const auto *Braced = dyn_cast<CompoundStmt>(S)) {
    if (Owner) {
      Owner->Braces = true;
      commentsBefore(Braced->getLBracLoc(), Out);
      if (Owner->Trailing.empty() && Owner->Body.empty())
        Owner->Trailing = commentBeside(Braced->getLBracLoc());
    }
    for (const Stmt *Child : Braced->body())
      statement(Child, Out);
    commentsBefore(Braced->getRBracLoc(), Out);
  } else {
    statement(S, Out);
  }
  if (!ir::endsInJump(Out))
    leaveTo(Depth, Out);
  Cleanups.resize(Depth);
  return Out;
}

/// Lowers a statement that may declare variables ahead of its condition.
void FunctionLowering::withHeader(const Stmt *S, ArrayRef<const Stmt *> Header,
                                  Block &Out,
                                  llvm::function_ref<void(Block &)> Lower) {
  size_t Depth = Cleanups.size();
  llvm::SaveAndRestore End(ScopeEnd, S->getEndLoc());
  Block Inner;
  for (const Stmt *Part : Header)
    if (Part)
      dispatch(Part, Inner);
  Lower(Inner);
  leaveTo(Depth, Inner);
  Cleanups.resize(Depth);
  if (Inner.size() > 1)
    Inner = {B.stmt(StmtKind::Block, nullptr, Inner)};
  llvm::append_range(Out, Inner);
}

/// The author's own `if` stays, whatever its condition; a library's need not.
static std::optional<bool> knownBranch(const IfStmt *S, bool InLibrary,
                                       const ASTContext &AST) {
  if (S->isConsteval())
    return S->isNegatedConsteval();
  Expr::EvalResult Known;
  if (S->isConstexpr())
    return S->getCond()->EvaluateKnownConstInt(AST).getBoolValue();
  // What a built-in's body says is not for us.
  if (const auto *Call = dyn_cast<CallExpr>(S->getCond());
      Call && Call->getDirectCallee() && annotation(Call->getDirectCallee()))
    return std::nullopt;
  if (InLibrary && S->getCond()->EvaluateAsInt(Known, AST))
    return Known.Val.getInt().getBoolValue();
  return std::nullopt;
}

void FunctionLowering::ifStatement(const IfStmt *S, Block &Out) {
  withHeader(S, {S->getInit(), S->getConditionVariableDeclStmt()}, Out,
             [&](Block &Inner) {
               if (std::optional<bool> Taken =
                       knownBranch(S, F.IsLibrary, AST)) {
                 const Stmt *Live = *Taken ? S->getThen() : S->getElse();
                 skipComments({S->getBeginLoc(),
                               Live ? Live->getBeginLoc() : S->getEndLoc()});
                 if (!Live)
                   return;
                 skipComments({Live->getEndLoc(), S->getEndLoc()});
                 llvm::append_range(Inner, scope(Live));
                 return;
               }
               ir::Stmt *If = Inner.emplace_back(B.stmt(StmtKind::If));
               If->Value = fullValue(S->getCond());
               If->Body = scope(S->getThen(), If);
               if (S->getElse())
                 If->Else = scope(S->getElse(), If);
             });
}

void FunctionLowering::switchStatement(const SwitchStmt *S, Block &Out) {
  withHeader(S, {S->getInit(), S->getConditionVariableDeclStmt()}, Out,
             [&](Block &Inner) {
               ir::Stmt *Switch = Inner.emplace_back(B.stmt(StmtKind::Switch));
               Switch->Value = fullValue(S->getCond());
               if (Switch->Value->Ty->isRecord())
                 Unit.problem("a switch over 128 bits", "use 'if'");
               llvm::SaveAndRestore Depth(BreakDepth, Cleanups.size());
               Switch->Body = scope(S->getBody(), Switch);
             });
}

void FunctionLowering::label(const Stmt *S, Block &Out) {
  if (const auto *Label = dyn_cast<LabelStmt>(S)) {
    Out.push_back(B.text(StmtKind::Label, Label->getName()));
    statement(Label->getSubStmt(), Out);
    return;
  }
  const auto *Case = dyn_cast<CaseStmt>(S);
  if (Case && Case->caseStmtIsGNURange())
    Unit.problem(
        "a range of cases",
        "list each case: in device code nvcc does not match the whole range");
  Out.push_back(B.stmt(StmtKind::Case,
                       Case ? Unit.spelledConstant(Case->getLHS()) : nullptr));
  statement(llvm::cast<SwitchCase>(S)->getSubStmt(), Out);
}

void FunctionLowering::leaveTo(size_t Depth, Block &Out,
                               const ir::Expr *Spare) {
  for (const Cleanup &C : llvm::reverse(llvm::drop_begin(Cleanups, Depth))) {
    if (C.Object == Spare || limits::Destructions.isPassedBy(Destructions))
      continue;
    if (Unit.allows(limits::Destructions, ++Destructions))
      run(C, Out);
  }
}

void FunctionLowering::returnStatement(const ReturnStmt *S, Block &Out) {
  const Expr *Given = S->getRetValue();
  const VarDecl *Named = S->getNRVOCandidate();
  bool IsInPlace = ResultObject && Named && Named->isNRVOVariable();
  Node Result = nullptr;
  if (isa<CXXConstructorDecl>(Defining) && !F.Result->isVoid())
    Result = copyOf(Self);
  if (Given && !Result && !F.Result->isVoid())
    Result = complete([&](Block &) {
      return initialValue(Defining->getReturnType(), Given);
    });
  else if (Given && !IsInPlace)
    complete(Out, [&](Block &Inner) {
      if (ResultObject)
        initialize(ResultObject, Given, Inner);
      else
        discard(Given, Inner);
    });
  if (Result && !Cleanups.empty())
    Result = settle(Result, Out, "result");
  leaveTo(0, Out, IsInPlace ? ResultObject : nullptr);
  Out.push_back(B.returning(Result ? B.convert(Result, F.Result) : nullptr));
}

void FunctionLowering::gotoStatement(const GotoStmt *S, Block &Out) {
  const SourceManager &SM = AST.getSourceManager();
  SourceLocation Target = S->getLabel()->getLocation();
  size_t Depth = Cleanups.size();
  while (Depth && !SM.isPointWithin(Target, Cleanups[Depth - 1].Life.getBegin(),
                                    Cleanups[Depth - 1].Life.getEnd()))
    --Depth;
  leaveTo(Depth, Out);
  Out.push_back(B.text(StmtKind::Goto, S->getLabel()->getName()));
}

ir::Stmt *FunctionLowering::abandon() {
  return B.returning(!F.Result || F.Result->isVoid() ? nullptr
                                                     : B.zero(F.Result));
}

} // namespace cuclid
