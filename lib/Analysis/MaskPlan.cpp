#include "Analysis/MaskPlan.h"
#include "Analysis/CallGraph.h"

namespace cuclid {
using namespace ir;

static std::vector<Function *> callersFirst(const ir::Module &M,
                                            const SyncMap &Sync) {
  std::vector<Function *> Functions = calleesFirst(kernels(M));
  llvm::erase_if(Functions, [&](Function *F) { return !Sync.reaches(F); });
  std::ranges::reverse(Functions);
  return Functions;
}

static void splitAtCommas(Builder &B, Expr *E, Block &Out) {
  if (E->Operator != Op::Comma)
    return Out.push_back(B.eval(E));
  for (Expr *Part : E->Operands)
    splitAtCommas(B, Part, Out);
}

static bool isPositive(const Expr *E) {
  E = ignoreImplicit(E);
  if (E->Operator == Op::Mul && !integerValue(E))
    return llvm::all_of(E->Operands, isPositive);
  return E->is(ExprKind::Geometry) ? E->geometry() >= Geometry::BlockDim
                                   : integerValue(E).value_or(0) > 0;
}

/// 1 if \p Step is sure to take its counter up, -1 if down, and otherwise 0.
static int directionOf(const Expr *Step, const Stmt *Loop) {
  auto StartsPositive = [&](const Stmt *S) {
    return S->Variable == storedVariable(Step) && S->Value &&
           isPositive(S->Value);
  };
  auto By = [&] { return integerValue(Step->operand(1)).value_or(0); };
  switch (Step->Operator) {
  case Op::PreInc:
  case Op::PostInc:
    return 1;
  case Op::PreDec:
  case Op::PostDec:
    return -1;
  case Op::Add:
  case Op::Sub:
    return isPositive(Step->operand(1)) * (Step->Operator == Op::Add ? 1 : -1);
  case Op::Mul:
  case Op::Shl:
    return By() > (Step->Operator == Op::Mul) &&
           llvm::any_of(Loop->Init, StartsPositive);
  case Op::Div:
  case Op::Shr:
    return -(By() > (Step->Operator == Op::Div));
  default:
    return 0;
  }
}

/// An unsigned bound that was worked out for threads that never get here may
/// have wrapped around.
static bool mayHaveWrapped(const Expr *Bound) {
  return !Bound->Ty->Signed && !integerValue(Bound) &&
         contains(Bound, [](const Expr *E) {
           return E->Operator == Op::Sub ||
                  (E->Variable && E->Variable->Kind != Storage::Parameter);
         });
}

/// Does \p Loop end by its header alone, even if no thread is active in it?
static bool isCounted(const Stmt *Loop, const Block &Steps) {
  if (!Loop->is(StmtKind::For) || !Loop->Value)
    return false;
  const Expr *Test = ignoreImplicit(Loop->Value);
  bool IsBare = Test->is(ExprKind::Var);
  if (!IsBare && !isComparison(Test->Operator))
    return false;
  const Var *Counter =
      (IsBare ? Test : ignoreImplicit(Test->operand()))->Variable;
  const Expr *Bound = IsBare ? nullptr : Test->operand(1);
  VarSet InBody = storedVariables(Loop->Body), InSteps = storedVariables(Steps);
  if (!Counter || !Counter->Ty->isInt() || InBody.contains(Counter) ||
      contains(Bound, [&](const Expr *E) {
        return InBody.contains(E->Variable) || InSteps.contains(E->Variable);
      }))
    return false;

  return llvm::any_of(Steps, [&](const Stmt *S) {
    if (storedVariable(S->Value) != Counter)
      return false;
    int Direction = directionOf(S->Value, Loop);
    if (Test->Operator == Op::Lt || Test->Operator == Op::Le)
      return Direction > 0 && !mayHaveWrapped(Bound);
    // Halving ends at zero, whatever the start.
    int64_t Floor = Bound ? integerValue(Bound).value_or(-1) : 0;
    if (S->Value->Operator == Op::Div || S->Value->Operator == Op::Shr)
      return Direction < 0 && (Test->Operator == Op::Gt ? Floor >= 0
                               : Test->Operator == Op::Ge
                                   ? Floor >= 1
                                   : Floor == 0 && Test->Operator != Op::Eq);
    return Direction < 0 && Counter->Ty->Signed &&
           (Test->Operator == Op::Gt || Test->Operator == Op::Ge);
  });
}

MaskPlan::MaskPlan(ir::Module &M, const SyncMap &Sync, Carrier Kind)
    : Functions(callersFirst(M, Sync)), Kind(Kind), B(M), Sync(Sync),
      Escaping(M), Values(Functions, Escaping, Races::Feared) {
  do {
    Changed = false;
    Common.clear();
    Values.solve();
    for (const Function *F : Functions) {
      Current = F;
      planBlock(llvm::ArrayRef(F->Body).take_front(tailOf(F)), isCalledIdle(F));
    }
  } while (Changed);
}

size_t MaskPlan::tailOf(const Function *F) const {
  if (Kind == Carrier::Lane)
    return F->Body.size();
  auto Last = llvm::find_if(llvm::reverse(F->Body), [&](const Stmt *S) {
    return S->is(StmtKind::Label) || Sync.isIn(S);
  });
  return F->Body.rend() - Last;
}

Block MaskPlan::jumpsOutOf(const Block &Body) const {
  llvm::DenseSet<const Stmt *> Inside;
  Block Jumps;
  walkStmts(Body, [&](Stmt *S) {
    if (isJump(S))
      Jumps.push_back(S);
    else
      Inside.insert(S);
  });
  llvm::erase_if(Jumps,
                 [&](Stmt *S) { return Inside.contains(Values.targetOf(S)); });
  return Jumps;
}

bool MaskPlan::hasMaskedExit(Stmt *S) const {
  return llvm::any_of(jumpsOutOf({S}), [&](Stmt *J) { return isMasked(J); });
}

void MaskPlan::mask(const Stmt *S) {
  Changed |= Masked.insert(S).second;
  if (!Values.of(S))
    Values.widen(S, {Level::Unknown, "which threads are active", S->Where});
}

void MaskPlan::makePrivate(const Var *V) {
  if (V && !V->isOfModule() && !Values.of(V))
    Changed |= Values.widen(
        V, {Level::Unknown, "a value that idle threads lack", V->Where});
}

bool MaskPlan::canAllEvaluate(const Expr *E, bool MayIdle) {
  if (!E)
    return true;
  if (Values.of(E))
    return false;
  return MayIdle ? isHarmless(E) : Kind == Carrier::WorkItem || !hasEffects(E);
}

bool MaskPlan::canAllRun(const Stmt *S, bool MayIdle) {
  if (Sync.isIn(S))
    return false;
  if (S->is(StmtKind::Decl))
    return !Values.of(S->Variable) && canAllEvaluate(S->Value, MayIdle);
  if (S->is(StmtKind::If))
    return canAllEvaluate(S->Value, MayIdle) && !S->Body.empty() &&
           llvm::all_of(llvm::concat<Stmt *const>(S->Body, S->Else),
                        [&](const Stmt *Part) {
                          return !Part->is(StmtKind::Decl) &&
                                 canAllRun(Part, MayIdle);
                        });
  const Var *V = S->is(StmtKind::Expr) ? storedVariable(S->Value) : nullptr;
  return V && !V->isOfModule() &&
         llvm::all_of(S->Value->Operands, [&](const Expr *E) {
           return canAllEvaluate(E, MayIdle);
         });
}

void MaskPlan::planBlock(llvm::ArrayRef<Stmt *> Body, bool MayIdle) {
  bool HasBarrier = Kind == Carrier::Lane && contains(Body.vec(), isBlockSync);
  for (Stmt *S : Body) {
    if (MayIdle)
      Idle.insert(S);
    if (!Sync.controls(S)) {
      if (canAllRun(S, MayIdle))
        Common.insert(S);
      else
        planOrdinary({S}, MayIdle);
    } else {
      if (HasBarrier && !contains(S, isBlockSync))
        keepFromWarps(S);
      S->isLoop() ? planLoop(S, MayIdle) : planBranch(S, MayIdle);
    }
    MayIdle |= hasMaskedExit(S);
  }
}

/// \p S runs once for each warp, so it cannot change what the block shares.
void MaskPlan::keepFromWarps(Stmt *S) {
  VarSet Stored = storedVariables({S});
  walkStmts({S}, [&](const Stmt *Part) { Stored.erase(Part->Variable); });
  for (const Var *V : Stored)
    makePrivate(V);
}

void MaskPlan::planOrdinary(const Block &Body, bool MayIdle) {
  bool IsApart = MayIdle || Kind == Carrier::Lane;
  Block Jumps = jumpsOutOf(Body);
  // Nothing follows a last return, so work-items can take it as they come.
  if (Kind == Carrier::WorkItem)
    llvm::erase(Jumps, Current->Body.back());
  // One flag among them would leave the others to some threads only.
  if (IsApart || llvm::any_of(Jumps, [&](const Stmt *S) {
        const Stmt *Target = Values.targetOf(S);
        return Values.of(S) || (Target && !Target->isLoop());
      }))
    llvm::for_each(Jumps, [&](const Stmt *S) { mask(S); });

  // What follows a masked jump in the same statement is for some threads only.
  if (!IsApart && llvm::none_of(Jumps, [&](Stmt *S) { return isMasked(S); }))
    return;
  walkStmts(Body, [&](Stmt *S) {
    makePrivate(S->Variable);
    planExpression(S->Value, MayIdle);
    planExpression(S->Step, MayIdle);
  });
}

/// For an expression that only active threads evaluate.
void MaskPlan::planExpression(Expr *Root, bool MayIdle) {
  walkExprs(Root, [&](const Expr *E) {
    makePrivate(storedVariable(E));
    if (!MayIdle || !E->Callee || !Sync.reaches(E->Callee))
      return;
    Changed |= CalledIdle.insert(E->Callee).second;
    for (auto [Param, Arg] : llvm::zip(E->Callee->Params, E->Operands))
      if (!isHarmless(Arg))
        makePrivate(Param);
  });
}

void MaskPlan::planBranch(Stmt *S, bool MayIdle) {
  if (S->is(StmtKind::Switch) || !canAllEvaluate(S->Value, MayIdle)) {
    mask(S);
    planExpression(S->Value, MayIdle);
  }
  for (const Block *Arm : {&S->Body, &S->Else}) {
    if (Sync.isIn(*Arm))
      planBlock(*Arm, MayIdle || isMasked(S));
    else
      planOrdinary(*Arm, MayIdle || isMasked(S));
  }
}

void MaskPlan::planLoop(Stmt *S, bool MayIdle) {
  Block &Step = Steps[S];
  if (S->Step && Step.empty())
    splitAtCommas(B, S->Step, Step);
  planBlock(S->Init, MayIdle);
  if (Values.of(S) || hasMaskedExit(S) || !canAllEvaluate(S->Value, MayIdle) ||
      (MayIdle && !isCounted(S, Step))) {
    mask(S);
    planExpression(S->Value, MayIdle = true);
  }
  if (Sync.isIn(S->Body))
    planBlock(S->Body, MayIdle);
  else
    planOrdinary(S->Body, MayIdle);
  planBlock(Step, MayIdle);
}

} // namespace cuclid
