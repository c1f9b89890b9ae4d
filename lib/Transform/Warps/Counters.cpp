#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;
namespace {

bool mentions(const auto &Code, const Var *V) {
  return contains(Code, [&](const Expr *E) { return E->Variable == V; });
}

/// The variable that \p S, a loop, starts by overwriting; or null.
Var *counterOf(const Stmt *S) {
  if (S->Init.size() != 1 || !S->Init[0]->is(StmtKind::Expr))
    return nullptr;
  const Expr *Start = S->Init[0]->Value;
  if (!Start->is(ExprKind::Assign) || Start->Operator != Op::None)
    return nullptr;
  Var *V = Start->operand()->Variable;
  return V && !V->isOfModule() && !mentions(Start->operand(1), V) ? V : nullptr;
}

/// Might \p Body read the value that \p V has before it?
bool mayRead(llvm::ArrayRef<Stmt *> Body, const Var *V) {
  return llvm::any_of(Body, [&](const Stmt *S) {
    return counterOf(S) != V &&
           (mentions(S->Value, V) || mentions(S->Step, V) ||
            mayRead(S->Init, V) || mayRead(S->Body, V) || mayRead(S->Else, V));
  });
}

class Separator {
public:
  Separator(ir::Module &M, const SyncMap &Sync, VarSet Escaped)
      : B(M), Sync(Sync), Escaped(std::move(Escaped)) {}

  void block(const Block &Body) {
    for (auto [I, S] : llvm::enumerate(Body)) {
      if (!Sync.controls(S))
        continue;
      Later.push_back(llvm::ArrayRef(Body).drop_front(I + 1));
      if (Var *V = counterOf(S); V && isDead(V))
        separate(S, V);
      if (S->isLoop())
        Loops.push_back(S);
      block(S->Body);
      block(S->Else);
      if (S->isLoop())
        Loops.pop_back();
      Later.pop_back();
    }
  }

private:
  bool isDead(const Var *V) const {
    return !Escaped.contains(V) && !mayRead(Loops, V) &&
           llvm::none_of(Loops, [&](Stmt *S) { return counterOf(S) == V; }) &&
           llvm::none_of(Later, [&](auto Rest) { return mayRead(Rest, V); });
  }

  void separate(Stmt *Loop, const Var *V) {
    Var *Own = B.M.make(*V);
    Own->Kind = Storage::Auto;
    B.Where = Loop->Where;
    Loop->Init = {B.decl(Own, Loop->Init[0]->Value->operand(1))};
    walkExprs({Loop}, [&](Expr *E) {
      if (E->Variable == V)
        E->Variable = Own;
    });
  }

  Builder B;
  const SyncMap &Sync;
  VarSet Escaped;
  /// What may run after the statement in hand.
  std::vector<llvm::ArrayRef<Stmt *>> Later;
  Block Loops;
};

} // namespace

void separateCounters(ir::Module &M, Diagnostics &) {
  SyncMap Sync(M);
  Escapes Escaping(M);
  for (const Function *F : M.Functions) {
    bool HasLabels = false;
    walkStmts(F->Body,
              [&](const Stmt *S) { HasLabels |= S->is(StmtKind::Label); });
    if (Sync.reaches(F) && !HasLabels)
      Separator(M, Sync, Escaping.in(F->Body)).block(F->Body);
  }
}

} // namespace cuclid
