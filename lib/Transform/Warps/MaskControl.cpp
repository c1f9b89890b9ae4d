// The masked form of branches and loops.
#include "Transform/Warps/Masker.h"

namespace cuclid {
using namespace ir;

static bool isComment(const Stmt *S) { return S->is(StmtKind::Comment); }

/// Appends \p Body, in braces if it declares anything.
static void appendScoped(Builder &B, Block Body, Block &Out) {
  if (llvm::any_of(Body, [](const Stmt *S) { return S->Variable; }))
    Out.push_back(B.stmt(StmtKind::Block, nullptr, std::move(Body)));
  else
    llvm::append_range(Out, Body);
}

void Masker::run() {
  size_t Tail = Plan.tailOf(&F);
  Last = *llvm::find_if(llvm::reverse(F.Body),
                        [&](const Stmt *S) { return Sync.isIn(S); });
  bool HasLabels = llvm::any_of(
      F.Body, [](const Stmt *S) { return S->is(StmtKind::Label); });
  noteFollowedCalls();
  bool ReturnsToSync =
      Later.Followed.contains(&F) &&
      llvm::any_of(Plan.jumpsOutOf(F.Body),
                   [&](const Stmt *Jump) { return Plan.isMasked(Jump); });
  Scopes = {
      {.Body = &F.Body,
       .Flag = Plan.isCalledIdle(&F) ? F.Params.front() : nullptr,
       .IsLast = !HasLabels && !ReturnsToSync && !Later.Rejoined.contains(&F)}};
  HasFlags = Scopes[0].Flag;
  walkStmts(F.Body, [&](const Stmt *S) { HasFlags |= Plan.isMasked(S); });

  // A last return that holds a sync point belongs to both parts.
  Block Out;
  Stmt *End = F.Body.back();
  bool EndsInSync = End == Last && End->is(StmtKind::Return);
  Tail -= EndsInSync;
  statements(llvm::ArrayRef(F.Body).take_front(Tail), Out,
             llvm::ArrayRef(F.Body).drop_front(Tail));
  if (EndsInSync)
    End->Value = meet(End->Value, Plan.isIdleAt(End), Out,
                      !Result && End->Value->Callee);
  tail(Tail, Out);
  if (Result)
    Out.insert(Out.begin(), B.decl(Result, B.zero(Result->Ty)));
  F.Body = std::move(Out);
}

void Masker::noteFollowedCalls() {
  for (Stmt *S : F.Body) {
    llvm::SmallVector<const Function *> Met;
    walkExprs({S}, [&](const Expr *E) {
      if (Sync.isSyncCall(E))
        Met.push_back(E->Callee);
    });
    if (!isFinal(S) || Sync.controls(S) || Met.size() > 1)
      Later.Followed.insert_range(Met);
  }
}

void Masker::tail(size_t Start, Block &Out) {
  Block Rest(F.Body.begin() + Start, F.Body.end()), Code = Rest;
  llvm::erase_if(Code, isComment);
  auto Leave = [&] {
    return B.returning(Result               ? B.ref(Result)
                       : F.Result->isVoid() ? nullptr
                                            : B.zero(F.Result));
  };
  auto IsSyncCall = [&](const Expr *E) { return Sync.isSyncCall(E); };
  bool OnlyReturns =
      Code.size() == 1 && Code[0]->is(StmtKind::Return) &&
      (!Code[0]->Value || isHarmless(Code[0]->Value, IsSyncCall));
  if (active() && !Code.empty() && (Result || !OnlyReturns))
    Out.push_back(B.ifThen(B.negate(flag(true)), {Leave()}));
  llvm::append_range(Out, Rest);
  if (Result && Code.empty())
    Out.push_back(Leave());
}

Block Masker::block(const Block &Body, Scope Own, bool MayIdle) {
  Own.Body = &Body;
  Scopes.push_back(Own);
  Block Out;
  if (Sync.isIn(Body)) {
    statements(Body, Out);
  } else if (!Body.empty()) {
    Expr *Guard = MayIdle ? flag(true) : nullptr;
    prepareForJumps(Body, Out);
    Block Run = Body;
    retire(Run, /*CanBreak=*/false);
    if (Guard)
      Run = {B.ifThen(Guard, Run)};
    llvm::append_range(Out, Run);
  }
  Scopes.pop_back();
  return Out;
}

/// \p After is the other code in which the variables of \p Body are in scope.
void Masker::statements(llvm::ArrayRef<Stmt *> Body, Block &Out,
                        llvm::ArrayRef<Stmt *> After) {
  LastUses Uses;
  for (auto [I, S] : llvm::enumerate(llvm::concat<Stmt *const>(Body, After)))
    walkExprs({S}, [&](const Expr *E) { Uses[E->Variable] = I; });

  // Neighbouring statements share one guard.
  Block Run;
  auto IsSyncCall = [&](const Expr *E) { return Sync.isSyncCall(E); };
  for (auto [I, S] : llvm::enumerate(Body)) {
    bool MayIdle = Plan.isIdleAt(S), Leaves = Plan.hasMaskedExit(S);
    bool IsMarker = S->is(StmtKind::Label) || S->is(StmtKind::Case);
    bool Syncs = Sync.isIn(S);
    if (Syncs || IsMarker || Plan.isCommon(S) ||
        (Plan.Kind == Carrier::Lane && S->Variable))
      guard(Run, Uses, I, Out);
    B.Where = S->Where;
    prepareForJumps({S}, Out);
    S->Joined &= !MayIdle;

    if (IsMarker) {
      marker(S, Out);
    } else if (Sync.controls(S)) {
      control(S, Out);
    } else {
      bool IsBare = S->is(StmtKind::Expr) && IsSyncCall(S->Value);
      bool IsHarmless =
          IsBare || isComment(S) ||
          (S->Variable && (!S->Value || isHarmless(S->Value, IsSyncCall)));
      if (Syncs)
        S->Value = meet(S->Value, MayIdle, Out, IsHarmless);
      if (MayIdle && !Plan.isCommon(S) && !(IsHarmless && Run.empty()))
        Run.push_back(S);
      else
        unguarded(S, Out);
      if (Syncs && IsHarmless)
        checkMask(S->Value, MayIdle, Out);
    }
    if (Leaves)
      guard(Run, Uses, I + 1, Out);
  }
  guard(Run, Uses, Body.size(), Out);
}

/// A label or a case: threads that were headed there join those that fall in.
void Masker::marker(Stmt *S, Block &Out) {
  Var *Flag = Jumped.lookup(S);
  Expr *Joins = Flag ? B.ref(Flag) : Enters.lookup(S);
  if (Joins)
    Out.push_back(
        B.store(flag(true), B.binary(Op::LogicalOr, flag(true), Joins)));
}

void Masker::control(Stmt *S, Block &Out) {
  size_t First = Out.size();
  bool MayIdle = Plan.isIdleAt(S);
  bool Blank = std::exchange(S->BlankBefore, false);
  Block Own;
  if (S->isLoop()) {
    Plan.isMasked(S) ? maskedLoop(S, Own) : plainLoop(S, Own);
  } else if (Plan.isMasked(S)) {
    S->is(StmtKind::If) ? maskedIf(S, Own) : maskedSwitch(S, Own);
  } else {
    S->Value = meet(S->Value, MayIdle, Own);
    S->Body = block(S->Body, {}, MayIdle);
    S->Else = block(S->Else, {}, MayIdle);
    Own.push_back(S);
  }
  // In one statement, a construct stays inside one loop over warps.
  if (Plan.Kind == Carrier::Lane)
    appendScoped(B, std::move(Own), Out);
  else
    llvm::append_range(Out, Own);
  Out[First]->BlankBefore = Blank;
}

Expr *Masker::anyoneIn(const Scope &Where, bool OfBlock, Block &Out) {
  SyncId Id = OfBlock || Plan.Kind == Carrier::WorkItem ? SyncId::BlockAny
                                                        : SyncId::WarpAny;
  Expr *Any = makeSync(B, Id, B.M.boolType(), B.ref(Where.Flag));
  if (Plan.Kind == Carrier::WorkItem)
    return Any;
  Any = B.spill(Any, Out, "anyone");
  Any->Variable->Uniform = true;
  return Any;
}

void Masker::arm(const Block &Body, Scope Own, Block &Out) {
  bool CanSkip = Plan.Kind == Carrier::Lane && Sync.isIn(Body);
  bool OfBlock = contains(Body, isBlockSync);
  Block Masked = block(Body, Own, true);
  if (CanSkip)
    Out.push_back(B.ifThen(anyoneIn(Own, OfBlock, Out), std::move(Masked)));
  else
    appendScoped(B, std::move(Masked), Out);
}

void Masker::maskedIf(Stmt *S, Block &Out) {
  bool MayIdle = Plan.isIdleAt(S);
  Expr *Test = meet(S->Value, MayIdle, Out);
  Var *Then =
      newFlag("in_if", B.binary(Op::LogicalAnd, flag(MayIdle), Test), Out);
  Out.back()->Trailing = S->Trailing;
  Var *Else = nullptr;
  if (!S->Else.empty())
    Else = newFlag(
        "in_else",
        B.binary(Op::LogicalAnd, flag(MayIdle), B.negate(B.ref(Then))), Out);
  bool IsLast = isFinal(S);
  arm(S->Body, {.Flag = Then, .IsLast = IsLast && !Sync.isIn(S->Else)}, Out);
  if (Else)
    arm(S->Else, {.Flag = Else, .IsLast = IsLast}, Out);
}

void Masker::maskedSwitch(Stmt *S, Block &Out) {
  bool MayIdle = Plan.isIdleAt(S);
  Expr *Value = meet(S->Value, MayIdle, Out);
  if (MayIdle && !isHarmless(Value))
    Value = B.conditional(flag(true), Value, B.zero(Value->Ty));
  Var *Selector = B.spill(Value, Out, "selector")->Variable;

  Expr *NoOther = flag(MayIdle);
  const Stmt *Default = nullptr;
  for (const Stmt *Case : S->Body) {
    if (!Case->is(StmtKind::Case))
      continue;
    if (!Case->Value) {
      Default = Case;
      continue;
    }
    Expr *Matches = B.binary(Op::Eq, B.ref(Selector), Case->Value);
    NoOther = B.binary(Op::LogicalAnd, NoOther, B.negate(clone(B.M, Matches)));
    Enters[Case] = B.binary(Op::LogicalAnd, flag(MayIdle), Matches);
  }
  Enters[Default] = NoOther;
  Var *Flag = newFlag("in_case", B.boolean(false), Out);
  appendScoped(B, block(S->Body, {.Breakable = S, .Flag = Flag}, true), Out);
}

/// Masks the header's first part. What of it must be guarded moves to \p Out,
/// and then the rest goes along to keep its order.
void Masker::start(Stmt *Loop, Block &Out) {
  bool Stays = llvm::all_of(Loop->Init, [&](const Stmt *S) {
    return Plan.isCommon(S) ||
           (Plan.Kind == Carrier::WorkItem && !Plan.isIdleAt(S));
  });
  for (const Stmt *S : Loop->Init)
    CountedLoops[S->Variable] = Loop;
  Block Init;
  statements(std::exchange(Loop->Init, {}), Init, Loop);
  (Stays ? Loop->Init : Out) = std::move(Init);
}

/// Likewise for its last part, which moves to the end of the body.
void Masker::step(Stmt *Loop, bool MayIdle) {
  const Block &Steps = Plan.stepsOf(Loop);
  if (Plan.Kind == Carrier::WorkItem && !MayIdle) {
    Loop->Step = meet(Loop->Step, false, Loop->Body);
  } else if (!llvm::all_of(Steps, [&](Stmt *S) { return Plan.isCommon(S); })) {
    Loop->Step = nullptr;
    // If idle lanes count too, a counter stays linear.
    if (F.InGangs && llvm::all_of(Steps, [&](const Stmt *S) {
          return storedVariable(S->Value) &&
                 CountedLoops.lookup(storedVariable(S->Value)) == Loop &&
                 llvm::all_of(S->Value->Operands,
                              [](const Expr *E) { return isHarmless(E); });
        }))
      llvm::append_range(Loop->Body, Steps);
    else
      statements(Steps, Loop->Body);
  }
}

void Masker::plainLoop(Stmt *S, Block &Out) {
  bool MayIdle = Plan.isIdleAt(S);
  start(S, Out);
  S->Value = meet(S->Value, MayIdle, Out);
  S->Body = block(S->Body, {}, MayIdle);
  step(S, MayIdle);
  Out.push_back(S);
}

void Masker::maskedLoop(Stmt *S, Block &Out) {
  bool OfBlock = contains(S, isBlockSync);
  start(S, Out);
  Scope Own = {.Breakable = S,
               .Flag = newFlag("in_loop", flag(Plan.isIdleAt(S)), Out),
               .IsLast = isFinal(S)};
  Scopes.push_back(Own);

  Block Test;
  if (S->Value && !integerValue(S->Value).value_or(0)) {
    Expr *Holds = meet(S->Value, true, Test);
    Test.push_back(
        B.store(flag(true), B.binary(Op::LogicalAnd, flag(true), Holds)));
  }
  Block Body = block(S->Body, {}, true);
  bool TestsFirst = !S->is(StmtKind::DoWhile);
  S->Body = TestsFirst ? std::exchange(Test, {}) : Block();
  S->Kind = StmtKind::For;
  S->Value = nullptr;

  // Work-items ask last whether anyone goes on, and so may all idle through a
  // round: PoCL miscompiles a loop of barriers that ends in its middle.
  bool AsksFirst = TestsFirst && Plan.Kind == Carrier::Lane;
  auto Ask = [&] {
    Expr *Again = anyoneIn(Own, OfBlock, S->Body);
    if (Plan.Kind == Carrier::Lane || S->Step || !S->Init.empty())
      return S->Body.push_back(
          B.ifThen(B.negate(Again), {B.stmt(StmtKind::Break)}));
    S->Kind = StmtKind::DoWhile;
    S->Value = Again;
  };
  if (AsksFirst)
    Ask();
  llvm::append_range(S->Body, Body);
  step(S, true);
  llvm::append_range(S->Body, Test);
  if (!AsksFirst)
    Ask();
  Scopes.pop_back();
  Out.push_back(S);
}

} // namespace cuclid
