#include "IR/Walk.h"
#include "IR/Arithmetic.h"
#include "Support/Stage.h"

using namespace llvm;

namespace cuclid::ir {

void walkExprs(Expr *&Root, ExprVisitor Visit) {
  if (!Root)
    return;
  for (Expr *&Operand : Root->Operands)
    walkExprs(Operand, Visit);
  if (Root->Inner)
    walkExprs(Root->Inner->Body, Visit);
  Visit(Root);
}

void walkExprs(const Block &Body, ExprVisitor Visit) {
  for (Stmt *S : Body) {
    Stage::reach(S->Where);
    walkExprs(S->Init, Visit);
    walkExprs(S->Value, Visit);
    walkExprs(S->Body, Visit);
    walkExprs(S->Else, Visit);
    walkExprs(S->Step, Visit);
  }
}

void walkStmts(const Block &Body, function_ref<void(Stmt *)> Visit) {
  for (Stmt *S : Body) {
    Stage::reach(S->Where);
    Visit(S);
    for (const Block *Inner : {&S->Init, &S->Body, &S->Else})
      walkStmts(*Inner, Visit);
  }
}

void walkBlocks(Block &Body, function_ref<void(Block &)> Visit) {
  for (Stmt *S : Body)
    for (Block *Inner : {&S->Init, &S->Body, &S->Else})
      if (!Inner->empty())
        walkBlocks(*Inner, Visit);
  Visit(Body);
}

bool contains(const Expr *Root, ExprTest Test) {
  return Root && (Test(Root) || any_of(Root->Operands, [&](const Expr *E) {
                    return contains(E, Test);
                  }));
}

bool contains(const Stmt *Root, ExprTest Test) {
  return contains(Root->Value, Test) || contains(Root->Step, Test) ||
         contains(Root->Init, Test) || contains(Root->Body, Test) ||
         contains(Root->Else, Test);
}

bool contains(const Block &Body, ExprTest Test) {
  return any_of(Body, [&](const Stmt *S) { return contains(S, Test); });
}

bool leavesBy(const Block &Body, StmtKind Jump) {
  return any_of(Body, [&](const Stmt *S) {
    if (S->isLoop() || (S->is(StmtKind::Switch) && Jump == StmtKind::Break))
      return false;
    return S->is(Jump) || leavesBy(S->Body, Jump) || leavesBy(S->Else, Jump);
  });
}

bool endsInJump(const Block &Body) {
  for (const Stmt *S : reverse(Body)) {
    if (S->is(StmtKind::Comment))
      continue;
    if (S->is(StmtKind::Block))
      return endsInJump(S->Body);
    if (S->is(StmtKind::If))
      return endsInJump(S->Body) && endsInJump(S->Else);
    return S->is(StmtKind::Return) || S->is(StmtKind::Break) ||
           S->is(StmtKind::Continue) || S->is(StmtKind::Goto);
  }
  return false;
}

const Expr *ignoreImplicit(const Expr *E) {
  return E->is(ExprKind::Cast) && E->Implicit ? ignoreImplicit(E->operand())
                                              : E;
}

bool hasEffects(const Expr *Root) {
  return contains(Root, [](const Expr *E) {
    if (E->Primitive)
      return E->Primitive->Traits != 0;
    return E->isStore() || E->Callee || E->Inner || E->is(ExprKind::Indirect);
  });
}

static bool hasInvariantAddress(const Expr *Place) {
  switch (Place->Kind) {
  case ExprKind::Member:
    return hasInvariantAddress(Place->operand());
  case ExprKind::Index:
    return isInvariant(Place->operand(1)) &&
           (Place->operand()->Ty->isArray()
                ? hasInvariantAddress(Place->operand())
                : isInvariant(Place->operand()));
  case ExprKind::Deref:
    return isInvariant(Place->operand());
  default:
    return Place->isPlace();
  }
}

bool isInvariant(const Expr *E) {
  switch (E->Kind) {
  case ExprKind::Var:
    return E->Variable->Const && !E->Variable->Volatile;
  case ExprKind::AddressOf:
  case ExprKind::Decay:
    return hasInvariantAddress(E->operand());
  case ExprKind::Index:
  case ExprKind::Deref:
  case ExprKind::Call:
  case ExprKind::Indirect:
  case ExprKind::Statements:
    return false;
  default:
    return !E->isStore() && !(E->Primitive && E->Primitive->Traits) &&
           all_of(E->Operands, isInvariant);
  }
}

std::optional<int64_t> integerValue(const Expr *E) {
  if (!E->Ty->isInt() && !E->Ty->isBool())
    return std::nullopt;
  if (E->is(ExprKind::Literal))
    return wrapTo(E->Ty, E->Bits);
  if (E->is(ExprKind::Constant))
    return integerValue(E->Named->Value);
  if (E->Variable && E->Variable->Kind == Storage::Auto && E->Variable->Init)
    return integerValue(E->Variable->Init);
  if (!E->is(ExprKind::Cast) && !E->is(ExprKind::Unary) &&
      !E->is(ExprKind::Binary) && !E->is(ExprKind::Conditional))
    return std::nullopt;

  std::optional<int64_t> A = integerValue(E->operand());
  if (!A)
    return std::nullopt;
  if (E->is(ExprKind::Cast))
    return wrapTo(E->Ty, *A);
  if (E->is(ExprKind::Conditional))
    return integerValue(E->operand(*A ? 1 : 2));
  std::optional<int64_t> B =
      E->is(ExprKind::Binary) ? integerValue(E->operand(1)) : 0;
  if (!B)
    return std::nullopt;
  if (std::optional<uint64_t> Folded =
          fold(E->Operator, E->operand()->Ty, *A, *B))
    return wrapTo(E->Ty, *Folded);
  return std::nullopt;
}

static bool isPartOfOperand(const Expr *Place) {
  return Place->is(ExprKind::Member) ||
         (Place->is(ExprKind::Index) && Place->operand()->Ty->isArray());
}

Var *rootVariable(const Expr *Place) {
  return isPartOfOperand(Place) ? rootVariable(Place->operand())
                                : Place->Variable;
}

Access accessOf(const Expr *Place) {
  if (isPartOfOperand(Place)) {
    Access Via = accessOf(Place->operand());
    Via.Volatile |= Place->is(ExprKind::Member) && Place->field().Volatile;
    return Via;
  }
  if (const Var *V = Place->Variable)
    return {V->space(), V->Const, V->Volatile, V->Aliased};
  if (Place->is(ExprKind::String))
    return {.In = Space::Constant, .Const = true};
  return Place->isPlace() ? Place->operand()->Ty->Via
                          : Access{.In = Space::Private};
}

Var *Cloner::declare(const Var *V) {
  Var *Copy = M.make(*V);
  Vars[V] = Copy;
  return Copy;
}

Expr *Cloner::clone(const Expr *E) {
  if (!E)
    return nullptr;
  Expr *Copy = M.make(*E);
  for (Expr *&Operand : Copy->Operands)
    Operand = clone(Operand);
  if (Var *Twin = Vars.lookup(E->Variable))
    Copy->Variable = Twin;
  return Copy;
}

Stmt *Cloner::clone(const Stmt *S) {
  Stmt *Copy = M.make(*S);
  if (S->Variable)
    Copy->Variable = declare(S->Variable);
  Copy->Init = clone(S->Init);
  Copy->Value = clone(S->Value);
  Copy->Step = clone(S->Step);
  Copy->Body = clone(S->Body);
  Copy->Else = clone(S->Else);
  return Copy;
}

Block Cloner::clone(const Block &Body) {
  Block Copy;
  Copy.reserve(Body.size());
  for (const Stmt *S : Body)
    Copy.push_back(clone(S));
  return Copy;
}

Function *Cloner::clone(const Function *F) {
  Function *Copy = M.make(*F);
  for (Var *&Param : Copy->Params)
    Param = declare(Param);
  Copy->Body = clone(F->Body);
  return Copy;
}

} // namespace cuclid::ir
