#include "Transform/Gangs/Steps.h"
#include "Transform/Isolate.h"

namespace cuclid {
using namespace ir;

Expr *storedValue(Builder &B, Expr *Store) {
  if (Store->Operator == Op::None)
    return Store->operand(1);
  Expr *Old = clone(B.M, Store->operand());
  if (Store->is(ExprKind::Assign))
    return B.convert(B.binary(Store->Operator, Old, Store->operand(1)),
                     Store->Ty);
  bool Rises = Store->Operator == Op::PreInc || Store->Operator == Op::PostInc;
  return B.convert(B.binary(Rises ? Op::Add : Op::Sub, Old, B.number(1)),
                   Store->Ty);
}

namespace {

class Flattener {
public:
  Flattener(ir::Module &M, Function &F) : B(M), F(F) {}

  void run() {
    walkStmts(F.Body, [&](const Stmt *S) {
      mark(S->Value, S->is(StmtKind::Expr) ? Use::Discarded
                     : S->Variable         ? Use::Whole
                                           : Use::Operand);
      mark(S->Step, Use::Discarded);
    });
    isolateCalls(B.M, F, [&](const Expr *E) { return Wanted.contains(E); });
    walkBlocks(F.Body, [&](Block &Body) {
      Block Out;
      for (Stmt *S : Body)
        statement(S, Out);
      Body = std::move(Out);
    });
  }

private:
  enum class Use : uint8_t { Discarded, Whole, Operand };

  void mark(const Expr *E, Use How) {
    if (!E)
      return;
    bool Acts = E->isStore() || E->Callee ||
                (E->Primitive && (E->Primitive->Traits & ~Builtin::Tagged));
    if (Acts && How == Use::Operand)
      Wanted.insert(E);
    bool IsComma = E->Operator == Op::Comma;
    if (IsComma && How != Use::Discarded)
      Wanted.insert(E->operand());
    bool Chooses = isLogical(E->Operator) || E->is(ExprKind::Conditional);
    for (const Expr *Operand : E->Operands) {
      bool IsFirst = Operand == E->operand();
      if (Chooses && !IsFirst && !isHarmless(Operand))
        Wanted.insert(Operand);
      mark(Operand, IsComma && How == Use::Discarded ? How : Use::Operand);
    }
  }

  void statement(Stmt *S, Block &Out) {
    B.Where = S->Where;
    if (S->Step) {
      Block Parts;
      effect(S->Step, Parts, /*MayDeclare=*/false);
      S->Step = nullptr;
      for (Stmt *Part : Parts)
        S->Step =
            S->Step ? B.binary(Op::Comma, S->Step, Part->Value) : Part->Value;
    }
    if (S->is(StmtKind::Expr))
      return effect(S->Value, Out, /*MayDeclare=*/true);
    Out.push_back(S);
    if (!S->Variable || !S->Value || !S->Value->isStore())
      return;
    // The variable takes the value of a store.
    Expr *Store = S->Value;
    Expr *Place = clone(B.M, Store->operand());
    if (Store->Operator == Op::PostInc || Store->Operator == Op::PostDec) {
      S->Value = Place;
      effect(Store, Out, /*MayDeclare=*/true);
    } else {
      S->Value = storedValue(B, Store);
      Out.push_back(B.store(Place, B.ref(S->Variable)));
    }
  }

  void effect(Expr *E, Block &Out, bool MayDeclare) {
    if (E->Operator == Op::Comma) {
      for (Expr *Part : E->Operands)
        effect(Part, Out, MayDeclare);
    } else if (E->isStore()) {
      if (E->Operator != Op::None && MayDeclare)
        B.pin(E->operand(), Out, [](const Expr *A) { return !isHarmless(A); });
      Out.push_back(B.store(E->operand(), storedValue(B, E)));
    } else if (hasEffects(E)) {
      Out.push_back(B.eval(E));
    }
  }

  Builder B;
  Function &F;
  llvm::DenseSet<const Expr *> Wanted;
};

} // namespace

void flattenEffects(ir::Module &M, Function &F) { Flattener(M, F).run(); }

} // namespace cuclid
