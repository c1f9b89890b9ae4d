#include "Analysis/CallGraph.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"
#include "llvm/ADT/StringSet.h"

namespace cuclid {
using namespace ir;
namespace {

using FunctionSet = llvm::DenseSet<const Function *>;

bool isSharedPlace(const Expr *E) {
  if (!E->isPlace() || E->Ty->isArray())
    return false;
  Space In = accessOf(E).In;
  return In == Space::Local || In == Space::Global;
}

/// 1 if \p E is an atomic that counts up, -1 if one that counts down, or 0.
int countsBy(const Expr *E) {
  if (!E->Primitive || !E->Primitive->is(Builtin::Atomic))
    return 0;
  llvm::StringRef Name = E->Primitive->Name;
  int64_t Amount = integerValue(ignoreImplicit(E->Operands.back())).value_or(1);
  int Sign = (Amount > 0) - (Amount < 0);
  return Name.contains("_inc") - Name.contains("_dec") +
         ((Name.contains("_add") - Name.contains("_sub")) * Sign);
}

/// A counter that only goes one way shows a new value each time. One that is
/// taken and given back is a semaphore.
bool countsBothWays(const Stmt *S) {
  return contains(S, [](const Expr *E) { return countsBy(E) > 0; }) &&
         contains(S, [](const Expr *E) { return countsBy(E) < 0; });
}

/// May \p E be how a thread looks for another's write?
bool polls(const Expr *E) {
  if (E->Primitive)
    return E->Primitive->is(Builtin::Atomic) && !countsBy(E);
  return isSharedPlace(E) && accessOf(E).Volatile;
}

bool isFence(const Expr *E) {
  return E->Primitive &&
         llvm::StringRef(E->Primitive->Name).starts_with("cuclid_fence");
}

/// Finds out whether the end of one loop depends on polling.
class WaitFinder {
public:
  WaitFinder(Stmt *Loop, const FunctionSet &Pollers)
      : Loop(Loop), Pollers(Pollers), Fenced(contains(Loop, isFence)),
        Retakes(countsBothWays(Loop)), Moving(storedVariables({Loop})) {
    walkStmts(Loop->Body, [&](const Stmt *S) {
      if (S->Variable && (moves(S->Value) || hasEffects(S->Value)))
        Moving.insert(S->Variable);
    });
  }

  bool waits() {
    size_t Known = 0;
    do {
      Known = Polled.size();
      spread(Loop->Step, false);
      Ends |= spread(Loop->Value, false);
      spread(Loop->Body, false, true);
    } while (Polled.size() > Known);
    return Ends;
  }

private:
  bool moves(const Expr *Root) const {
    return contains(
        Root, [&](const Expr *E) { return Moving.contains(E->Variable); });
  }

  /// Asking the same again is waiting. Asking elsewhere, or with what the last
  /// round learnt, is a search or a retry.
  bool asksAgain(const Expr *E) const {
    if (polls(E) && !E->Primitive && accessOf(E).In == Space::Local)
      return true;
    bool Asks = polls(E) || Pollers.contains(E->Callee) ||
                (Fenced && isSharedPlace(E)) || (Retakes && countsBy(E));
    return Asks && !moves(E);
  }

  /// Returns whether the value of \p Root comes from polling.
  bool spread(Expr *Root, bool Controlled) {
    bool FromPoll = contains(Root, [&](const Expr *E) {
      return asksAgain(E) || Polled.contains(E->Variable);
    });
    if (FromPoll || Controlled)
      walkExprs(Root, [&](const Expr *E) {
        const Var *V = E->is(ExprKind::AddressOf) ? rootVariable(E->operand())
                                                  : storedVariable(E);
        if (V && !V->isOfModule())
          Polled.insert(V);
      });
    return FromPoll;
  }

  void spread(const Block &Body, bool Controlled, bool BreakEnds) {
    for (Stmt *S : Body) {
      bool FromPoll = spread(S->Value, Controlled);
      if (S->Variable && FromPoll)
        Polled.insert(S->Variable);
      Ends |= Controlled && (S->is(StmtKind::Return) || S->is(StmtKind::Goto) ||
                             (S->is(StmtKind::Break) && BreakEnds));
      bool Nested = S->isLoop() || S->is(StmtKind::Switch);
      for (const Block *Inner : {&S->Init, &S->Body, &S->Else})
        spread(*Inner, Controlled || (FromPoll && !S->isLoop()),
               BreakEnds && !Nested);
      Controlled |= FromPoll && !Nested && leavesBy({S}, StmtKind::Continue);
    }
  }

  Stmt *Loop;
  const FunctionSet &Pollers;
  /// A fence makes a plain read happen again, as if it were volatile.
  bool Fenced;
  bool Retakes;
  VarSet Moving, Polled;
  bool Ends = false;
};

Stmt *yield(Builder &B, const Stmt *At) {
  B.Where = At->Where;
  return B.eval(makeSync(B, SyncId::Yield, B.M.voidType()));
}

/// A loop made of gotos is taken to wait if its function polls at all.
void yieldBeforeBackwardGotos(Builder &B, Function &F) {
  llvm::StringSet<> Behind;
  Block Gotos;
  walkStmts(F.Body, [&](Stmt *S) {
    if (S->is(StmtKind::Label))
      Behind.insert(S->Text);
    else if (S->is(StmtKind::Goto) && Behind.contains(S->Text))
      Gotos.push_back(S);
  });
  for (Stmt *S : Gotos) {
    Block Both = {yield(B, S), B.M.make(*S)};
    *S = *B.stmt(StmtKind::Block, nullptr, Both);
  }
}

} // namespace

void markWaits(ir::Module &M, Diagnostics &) {
  Builder B(M);
  FunctionSet Pollers = functionsReaching(M, polls);
  FunctionSet WithBarriers = functionsReaching(M, isBlockSync);
  for (Function *F : M.Functions) {
    if (!Pollers.contains(F) && !contains(F->Body, isFence) &&
        !contains(F->Body, countsBy))
      continue;
    walkStmts(F->Body, [&](Stmt *S) {
      if (S->isLoop() &&
          !contains(S,
                    [&](const Expr *E) {
                      return isBlockSync(E) || WithBarriers.contains(E->Callee);
                    }) &&
          WaitFinder(S, Pollers).waits())
        S->Body.insert(S->Body.begin(), yield(B, S));
    });
    if (Pollers.contains(F))
      yieldBeforeBackwardGotos(B, *F);
  }
}

} // namespace cuclid
