// The masked form of jumps, ordinary statements and sync points.
#include "Transform/Warps/Masker.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

/// Larger variables are left unset: idle threads have no reason to read them.
constexpr uint64_t MaxZeroedBytes = 128;

Var *Masker::active() const {
  for (const Scope &S : llvm::reverse(Scopes))
    if (S.Flag)
      return S.Flag;
  return nullptr;
}

Expr *Masker::flag(bool MayIdle) {
  return MayIdle && active() ? B.ref(active()) : B.boolean(true);
}

Var *Masker::newFlag(llvm::StringRef Name, Expr *Value, Block &Out) {
  return B.spill(Value, Out, Name)->Variable;
}

size_t Masker::scopeLeftBy(const Stmt *Jump) const {
  const Stmt *Target = Plan.values().targetOf(Jump);
  if (!Target)
    return 0;
  auto Left = llvm::find_if(Scopes, [&](const Scope &S) {
    if (Jump->is(StmtKind::Break))
      return S.Breakable == Target;
    if (Jump->is(StmtKind::Continue))
      return S.Body == &Target->Body;
    return S.Body && llvm::is_contained(*S.Body, Target);
  });
  return Left - Scopes.begin();
}

/// Declares the flags that jumps from \p Body to the innermost scope will need.
void Masker::prepareForJumps(const Block &Body, Block &Out) {
  for (const Stmt *Jump : Plan.jumpsOutOf(Body)) {
    if (!Plan.isMasked(Jump) || scopeLeftBy(Jump) != Scopes.size() - 1)
      continue;
    if (!Scopes.back().Flag)
      Scopes.back().Flag =
          newFlag(Jump->is(StmtKind::Continue) ? "in_round" : "active",
                  flag(true), Out);
    const Stmt *Label = Plan.values().targetOf(Jump);
    bool EndsScope = Scopes.size() > 1 && Label == Scopes.back().Body->back();
    if (Jump->is(StmtKind::Goto) && !EndsScope && !Jumped.contains(Label))
      Jumped[Label] = newFlag("to_" + Label->Text, B.boolean(false), Out);
  }
}

void Masker::lowerFlags(const Stmt *Jump, Block &Out) {
  B.Where = Jump->Where;
  if (Jump->Value) {
    if (!Result)
      Result = B.variable("result", F.Result);
    Out.push_back(B.store(B.ref(Result), Jump->Value));
  }
  if (Var *Flag = Jumped.lookup(Plan.values().targetOf(Jump)))
    Out.push_back(B.store(B.ref(Flag), B.boolean(true)));
  Expr *Lowered = B.boolean(false);
  for (const Scope &S : llvm::drop_begin(Scopes, scopeLeftBy(Jump)))
    if (S.Flag)
      Lowered = B.assign(B.ref(S.Flag), Lowered);
  Out.push_back(B.eval(Lowered));
  Out.back()->Trailing = Jump->Trailing;
}

/// Turns the masked jumps of ordinary statements into lowered flags, and keeps
/// a thread that has taken one from running the rest.
void Masker::retire(Block &Body, bool CanBreak) {
  Block Out;
  for (auto [I, S] : llvm::enumerate(Body)) {
    if (!Plan.hasMaskedExit(S)) {
      Out.push_back(S);
      continue;
    }
    bool IsBreakable = S->isLoop() || S->is(StmtKind::Switch);
    if (isJump(S)) {
      lowerFlags(S, Out);
    } else {
      retire(S->Body, CanBreak || IsBreakable);
      retire(S->Else, CanBreak);
      Out.push_back(S);
    }
    if (CanBreak && isJump(S))
      Out.push_back(B.stmt(StmtKind::Break));
    else if (CanBreak && IsBreakable)
      Out.push_back(B.ifThen(B.negate(flag(true)), {B.stmt(StmtKind::Break)}));
    if (!CanBreak && I + 1 < Body.size()) {
      Block Rest(Body.begin() + I + 1, Body.end());
      retire(Rest, false);
      Out.push_back(B.ifThen(flag(true), Rest));
      break;
    }
  }
  Body = std::move(Out);
}

void Masker::unguarded(Stmt *S, Block &Out) {
  if (const Var *V = S->Variable;
      V && !S->Value && HasFlags && !F.InGangs && !V->Ty->isArray() &&
      V->Ty->size() <= MaxZeroedBytes && V->Ty->size() > 0)
    S->Value = B.zero(V->Ty);
  Block One = {S};
  retire(One, /*CanBreak=*/false);

  // A person would write `bool active = i < n;`.
  Stmt *Flag = !Out.empty() && Out.back()->Variable ? Out.back() : nullptr;
  if (Flag && Flag->Variable == active() && S->is(StmtKind::If) &&
      S->Else.empty() && S->Body.size() == 1 &&
      S->Body[0]->is(StmtKind::Expr) &&
      storedVariable(S->Body[0]->Value) == active() &&
      S->Body[0]->Value->operand(1)->is(ExprKind::Literal)) {
    Flag->Value = B.binary(Op::LogicalAnd, Flag->Value, B.negate(S->Value));
    Flag->Trailing = S->Trailing + S->Body[0]->Trailing;
    Flag->BlankBefore = S->BlankBefore;
    return;
  }
  llvm::append_range(Out, One);
}

/// Moves \p Run to \p Out, for active threads only. Variables that are used
/// from statement number \p Next on are declared ahead of it.
void Masker::guard(Block &Run, const LastUses &Uses, size_t Next, Block &Out) {
  Block Comments, Body;
  while (!Run.empty() && Run.back()->is(StmtKind::Comment)) {
    Comments.insert(Comments.begin(), Run.back());
    Run.pop_back();
  }
  size_t First = Out.size();
  bool Blank = !Run.empty() && std::exchange(Run[0]->BlankBefore, false);
  for (Stmt *S : Run) {
    Var *V = S->Variable;
    if (!V || (Uses.lookup(V) < Next && !Escaped.contains(V))) {
      Body.push_back(S);
      continue;
    }
    V->Const = false;
    V->Init = nullptr;
    unguarded(B.decl(V), Out);
    if (S->Value) {
      B.copy(B.ref(V), S->Value, Body);
      Body.back()->Trailing = S->Trailing;
      Body.back()->BlankBefore = S->BlankBefore;
    }
  }
  if (!Body.empty()) {
    retire(Body, /*CanBreak=*/false);
    Stmt *If = B.ifThen(flag(true), Body);
    if (Body.size() == 1 && Body[0]->is(StmtKind::If) &&
        Body[0]->Else.empty()) {
      Body[0]->Value = B.binary(Op::LogicalAnd, If->Value, Body[0]->Value);
      If = Body[0];
    }
    Out.push_back(If);
  }
  if (First < Out.size())
    Out[First]->BlankBefore = Blank;
  llvm::append_range(Out, Comments);
  Run.clear();
}

/// Lets every thread make the sync calls of \p E, and returns what is left for
/// active threads to evaluate. With \p InPlace, all will evaluate that anyway.
Expr *Masker::meet(Expr *E, bool MayIdle, Block &Out, bool InPlace) {
  const Expr *Root = E;
  walkExprs(E, [&](Expr *&Call) {
    if (!Sync.isSyncCall(Call))
      return;
    passFlag(Call, MayIdle);
    if (!MayIdle || (InPlace && Call == Root))
      return;
    Expr *Made = Call;
    llvm::StringRef Name = "result";
    if (const SyncPoint *Row = syncPointOf(Made))
      Name = Row->Brings == SyncPoint::Value ? "other" : "vote";
    Call = B.spill(Made, Out, Name);
    checkMask(Made, MayIdle, Out);
  });
  return E;
}

/// May a thread that is idle here come to a sync point later?
bool Masker::mayRejoin() const {
  return llvm::any_of(Scopes,
                      [](const Scope &S) { return S.Flag && !S.IsLast; });
}

void Masker::passFlag(Expr *Call, bool MayIdle) {
  if (Call->Callee && MayIdle && mayRejoin())
    Later.Rejoined.insert(Call->Callee);
  for (Expr *&Arg : Call->Operands)
    if (MayIdle && !isHarmless(Arg))
      Arg = B.conditional(flag(true), Arg, B.zero(Arg->Ty));
  if (!Call->Callee || Plan.isCalledIdle(Call->Callee))
    Call->Operands.insert(Call->Operands.begin(), flag(MayIdle));
}

void Masker::checkMask(const Expr *Call, bool MayIdle, Block &Out) {
  const SyncPoint *Row = syncPointOf(Call);
  if (!MayIdle || !Row || Row->Meets != SyncPoint::Mask || !mayRejoin())
    return;
  B.Where = Call->Where;
  Out.push_back(B.eval(makeSync(B, SyncId::CheckMask, B.M.voidType(),
                                {flag(true), maskMessage(B)})));
}

} // namespace cuclid
