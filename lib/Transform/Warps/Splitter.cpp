#include "Transform/Warps/Splitter.h"

namespace cuclid {
using namespace ir;

/// Does \p S run once, rather than once for each thread?
static bool isUniform(const Stmt *S) {
  if (S->Variable)
    return S->Variable->Uniform;
  // The test that ends a masked loop.
  if (S->is(StmtKind::If) && leavesBy(S->Body, StmtKind::Break))
    return true;
  return contains(S, [](const Expr *E) {
    return storedVariable(E) && storedVariable(E)->Uniform;
  });
}

Splitter::Splitter(ir::Module &M, Function &Kernel) : B(M), Kernel(Kernel) {
  if (!contains(Kernel.Body,
                [](const Expr *E) { return isSync(E, SyncId::CheckMask); }))
    return;
  Missed = B.variable("missed", M.arrayOf(M.helperType("cuclid_missed"),
                                          MaxBlockSize / WarpSize));
  Missed->Uniform = true;
}

Block Splitter::splitKernel() {
  Block Body = split(Kernel.Body, /*InWarp=*/false, Reach::ThisLoop);
  if (Missed)
    Body.insert(Body.begin(), B.decl(Missed, B.zero(Missed->Ty)));
  return Body;
}

Block Splitter::split(const Block &Body, bool InWarp, Reach Beyond) {
  Sequence Seq = {InWarp, Beyond};
  auto Splits = InWarp ? isSyncPoint : isBlockSync;
  // With no barrier to cut it, all of it runs for one warp after another.
  bool IsWhole = !InWarp && !contains(Body, isBlockSync);
  for (Stmt *S : Body) {
    B.Where = S->Where;
    if (IsWhole) {
      Seq.Pending.push_back(S);
    } else if (S->Value && Splits(S->Value)) {
      meet(S, Seq);
    } else if (contains(S, Splits)) {
      cut(Seq);
      S->Body = split(S->Body, InWarp, Reach::ThisLoop);
      S->Else = split(S->Else, InWarp, Reach::ThisLoop);
      Seq.Out.push_back(S);
    } else if (!contains(S, isSyncPoint) && isUniform(S)) {
      if (!S->Variable || (S->Value && !isHarmless(S->Value)))
        cut(Seq);
      Seq.Out.push_back(S);
    } else {
      addWork(S, Seq);
    }
  }
  cut(Seq, /*IsEnd=*/true);
  return std::move(Seq.Out);
}

void Splitter::cut(Sequence &Seq, bool IsEnd) {
  Block Work = std::exchange(Seq.Pending, {});
  if (llvm::all_of(Work, [](Stmt *S) { return S->is(StmtKind::Comment); }))
    return llvm::append_range(Seq.Out, Work);
  enclose(Work,
          std::max(Seq.Beyond, IsEnd        ? Reach::ThisLoop
                               : Seq.InWarp ? Reach::ThisWarp
                                            : Reach::WholeBlock),
          Seq);
}

Var *Splitter::common(Sequence &Seq, llvm::StringRef Name, Expr *Start) {
  Var *Shared = B.spill(Start, Seq.Out, Name)->Variable;
  Shared->Uniform = true;
  return Shared;
}

Var *Splitter::accumulate(Sequence &Seq, llvm::StringRef Name, Op How,
                          Expr *Part) {
  Var *Total = common(Seq, Name, B.number(B.M.uintType(), 0));
  Seq.Pending.push_back(B.eval(B.assign(B.ref(Total), Part, How)));
  return Total;
}

Expr *Splitter::post(Sequence &Seq, Expr *Value) {
  Var *Posted =
      common(Seq, "values", B.zero(B.M.arrayOf(B.M.uintType(), WarpSize)));
  Seq.Pending.push_back(B.store(B.index(B.ref(Posted), lane()), Value));
  return B.decay(B.ref(Posted));
}

void Splitter::meet(Stmt *S, Sequence &Seq) {
  switch (syncPointOf(S->Value)->Id) {
  case SyncId::Barrier:
  case SyncId::LockStep:
  case SyncId::Round:
    return cut(Seq);
  case SyncId::BlockAny:
  case SyncId::WarpAny: {
    Var *Any = unite(Seq, "flags", S->Value->operand());
    cut(Seq);
    return Seq.Out.push_back(B.decl(S->Variable, B.ref(Any)));
  }
  case SyncId::CheckMask:
    return Seq.Out.push_back(
        B.eval(B.builtin("cuclid_check_mask", B.M.voidType(),
                         {missedByWarp(),
                          B.binary(Op::And, B.ref(Named),
                                   B.unary(Op::Complement, B.ref(Present))),
                          S->Value->operand(1)},
                         Builtin::Effects | Builtin::Once)));
  default:
    return exchange(S, Seq);
  }
}

Expr *Splitter::resultOf(const SyncOperands &Sync, Sequence &Seq, Expr *Group,
                         Expr *Votes, Expr *Value) {
  return Sync.result(
      B, B.builtin("cuclid_meet", B.M.helperType("cuclid_meeting"),
                   {Seq.InWarp && Sync.needsLane() ? lane() : B.number(0),
                    Group, Votes, Value ? post(Seq, Value) : B.number(0)}));
}

/// Each thread posts its part before a cut, and reads its result after it.
void Splitter::exchange(Stmt *S, Sequence &Seq) {
  auto Active = [&] { return clone(B.M, S->Value->operand()); };
  auto IfActive = [&](Expr *Value) {
    return integerValue(Active())
               ? Value
               : B.conditional(Active(), Value, B.zero(Value->Ty));
  };
  SyncOperands Sync(S->Value, 1);
  Sync.pin(B, Seq.Pending);
  Present = tally(Seq, "present", Active());
  Expr *Group = B.ref(Present), *Votes = B.number(0), *Value = nullptr;
  if (Sync.Mask && Missed)
    Named = unite(Seq, "named", IfActive(clone(B.M, Sync.Mask)));
  if (Sync.Mask)
    Group = B.binary(Op::And, Group, Sync.Mask);
  if (Sync.Row.Brings == SyncPoint::Vote)
    Votes = B.ref(
        tally(Seq, "votes", B.binary(Op::LogicalAnd, Active(), Sync.Payload)));
  if (Sync.Row.Brings == SyncPoint::Value)
    Value = IfActive(toBits(B, Sync.Payload));
  if (S->Variable)
    S->Value = resultOf(Sync, Seq, Group, Votes, Value);
  else if (hasEffects(Value))
    Seq.Pending.push_back(B.eval(Value));
  cut(Seq);

  if (Missed && Seq.InWarp) {
    Expr *Fine = B.builtin("cuclid_arrive", B.M.boolType(),
                           {missedByWarp(), B.ref(Present), logAddress(B)},
                           Builtin::Effects | Builtin::Once);
    Seq.Out.push_back(B.ifThen(B.negate(Fine), {B.returning()}));
  }
  if (S->Variable)
    Seq.Pending.push_back(S);
}

Expr *Splitter::missedByWarp() {
  return B.addressOf(B.index(B.ref(Missed), warpNumber()));
}

} // namespace cuclid
