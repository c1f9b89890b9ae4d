#include "Transform/Isolate.h"
#include "IR/Builder.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

class Isolator {
public:
  Isolator(ir::Module &M, ExprTest IsWanted, bool MovesEffects)
      : B(M), IsWanted(IsWanted), MovesEffects(MovesEffects) {}

  void block(Block &Body) {
    Block Out;
    for (Stmt *S : Body) {
      size_t First = Out.size();
      bool Blank = std::exchange(S->BlankBefore, false);
      statement(S, Out);
      if (First < Out.size())
        Out[First]->BlankBefore = Blank;
    }
    Body = std::move(Out);
  }

private:
  bool holdsWanted(const Expr *E) const { return contains(E, IsWanted); }

  void statement(Stmt *S, Block &Out) {
    B.Where = S->Where;
    if (S->is(StmtKind::Expr) && holdsWanted(S->Value)) {
      size_t First = Out.size();
      discard(S->Value, Out);
      if (First < Out.size() && !S->Trailing.empty())
        Out[First]->Trailing = S->Trailing;
      return;
    }
    if (S->is(StmtKind::Decl) && S->Value && IsWanted(S->Value))
      operands(S->Value, Out);
    else if (!S->isLoop())
      S->Value = value(S->Value, Out);
    for (Block *Inner : {&S->Init, &S->Body, &S->Else})
      block(*Inner);
    if (S->isLoop())
      loop(S, Out);
    Out.push_back(S);
  }

  void loop(Stmt *S, Block &Out) {
    B.Where = S->Where;
    if (contains(S->Init, IsWanted))
      append_range(Out, std::exchange(S->Init, {}));
    Block BeforeTest, Step;
    S->Value = value(S->Value, BeforeTest);
    if (holdsWanted(S->Step))
      discard(std::exchange(S->Step, nullptr), Step);
    B.extendLoop(S, std::move(BeforeTest), std::move(Step));
  }

  /// Evaluates \p E for its effects alone.
  void discard(Expr *E, Block &Out) {
    if (!holdsWanted(E)) {
      if (hasEffects(E))
        Out.push_back(B.eval(E));
    } else if (E->Inner) {
      block(E->Inner->Body);
      append_range(Out, E->Inner->Body);
    } else if (IsWanted(E) && E->Operator != Op::Comma) {
      operands(E, Out);
      Out.push_back(B.eval(E));
    } else if (E->Operator == Op::Comma || E->is(ExprKind::Cast)) {
      for (Expr *Operand : E->Operands)
        discard(Operand, Out);
    } else if (E->is(ExprKind::Conditional)) {
      Stmt *If = B.ifThen(value(E->operand(), Out), {});
      discard(E->operand(1), If->Body);
      discard(E->operand(2), If->Else);
      if (If->Body.empty()) {
        If->Value = B.negate(If->Value);
        std::swap(If->Body, If->Else);
      }
      Out.push_back(If);
    } else {
      discard(value(E, Out), Out);
    }
  }

  /// What is left of \p E once its wanted calls have moved to \p Out.
  Expr *value(Expr *E, Block &Out) {
    if (!holdsWanted(E))
      return E;
    Expr *Rest = inside(E, Out);
    if (!IsWanted(E))
      return Rest;
    // An array stays in place, as a copy that is wanted no more.
    return Rest->Ty->isArray()
               ? clone(B.M, B.pin(Rest, Out, std::not_fn(isInvariant)))
               : B.spill(Rest, Out, Rest->isPlace() ? "value" : "result");
  }

  Expr *inside(Expr *E, Block &Out) {
    if (E->Operator == Op::Comma) {
      discard(E->operand(), Out);
      return value(E->operand(1), Out);
    }
    if (isLogical(E->Operator) && holdsWanted(E->operand(1)))
      return shortCircuit(E, Out);
    if (E->is(ExprKind::Conditional) &&
        (holdsWanted(E->operand(1)) || holdsWanted(E->operand(2))))
      return choice(E, Out);
    operands(E, Out);
    return E->is(ExprKind::Deref) ? B.deref(E->operand()) : E;
  }

  void operands(Expr *E, Block &Out) {
    SmallVector<Expr **> Order(make_pointer_range(E->Operands));
    if (E->isRightToLeft())
      std::ranges::reverse(Order);
    for (auto [I, Slot] : enumerate(Order)) {
      Expr *Operand = *Slot = value(*Slot, Out);
      if (MovesEffects && hasEffects(Operand) &&
          any_of(drop_begin(Order, I + 1),
                 [&](Expr **Later) { return holdsWanted(*Later); }))
        *Slot = Operand->isPlace() ? B.pin(Operand, Out, hasEffects)
                                   : B.spill(Operand, Out);
    }
  }

  Block assigning(Var *Result, Expr *E) {
    Block Out;
    Expr *Value = value(E, Out);
    Out.push_back(B.store(B.ref(Result), Value));
    return Out;
  }

  Expr *shortCircuit(Expr *E, Block &Out) {
    bool IsAnd = E->Operator == Op::LogicalAnd;
    Expr *Result =
        B.spill(value(E->operand(), Out), Out, IsAnd ? "both" : "either");
    Expr *Undecided = B.ref(Result->Variable);
    Out.push_back(B.ifThen(IsAnd ? Undecided : B.negate(Undecided),
                           assigning(Result->Variable, E->operand(1))));
    return Result;
  }

  Expr *choice(Expr *E, Block &Out) {
    Var *Result = B.variable("chosen", E->Ty);
    Stmt *If = B.ifThen(value(E->operand(), Out), {});
    If->Body = assigning(Result, E->operand(1));
    If->Else = assigning(Result, E->operand(2));
    append_values(Out, B.decl(Result), If);
    return B.ref(Result);
  }

  Builder B;
  ExprTest IsWanted;
  bool MovesEffects;
};

} // namespace

void isolateCalls(ir::Module &M, Function &F, ExprTest IsWanted) {
  Isolator(M, IsWanted, true).block(F.Body);
}

void isolateExactly(ir::Module &M, Function &F, ExprTest IsWanted) {
  Isolator(M, IsWanted, false).block(F.Body);
}

} // namespace cuclid
