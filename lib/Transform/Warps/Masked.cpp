#include "Analysis/CallGraph.h"
#include "Transform/Isolate.h"
#include "Transform/Warps/Masker.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;
namespace {

/// Isolates the sync calls that their statement may skip, or must order.
void isolateConditionalCalls(ir::Module &M, Function &F, const SyncMap &Sync) {
  llvm::DenseSet<const Expr *> Wanted;
  auto Want = [&](Expr *Root) {
    walkExprs(Root, [&](const Expr *E) {
      if (Sync.isSyncCall(E))
        Wanted.insert(E);
    });
  };
  walkExprs(F.Body, [&](Expr *E) {
    if (E->Operator == Op::Comma || (E->is(ExprKind::Cast) && E->Ty->isVoid()))
      Want(E);
    else if (isLogical(E->Operator) || E->is(ExprKind::Conditional))
      llvm::for_each(llvm::drop_begin(E->Operands), Want);
  });
  if (!Wanted.empty())
    isolateCalls(M, F, [&](const Expr *E) { return Wanted.contains(E); });
}

/// A barrier is the one sync point that does not check by itself whether its
/// threads were missed earlier. Adds that check where they may have been.
class ArrivalMarker {
public:
  explicit ArrivalMarker(ir::Module &M)
      : B(M), Checkers(functionsReaching(M, isCheck)) {}

  void mark(Block &Body, bool AfterCheck) {
    Block Out;
    for (Stmt *S : Body) {
      bool Checks = contains(S, [&](const Expr *E) {
        return isCheck(E) || Checkers.contains(E->Callee);
      });
      bool Inside = AfterCheck || (Checks && S->isLoop());
      if (Inside && S->is(StmtKind::Expr) &&
          isSync(S->Value, SyncId::Barrier) && Marked.insert(S).second) {
        Out.push_back(B.eval(makeSync(B, SyncId::Arrive, B.M.voidType(),
                                      clone(B.M, S->Value->operand()))));
        Out.back()->BlankBefore = std::exchange(S->BlankBefore, false);
      }
      for (Expr *Root : {S->Value, S->Step})
        walkExprs(Root, [&](const Expr *E) {
          if (E->Callee && Visited.insert({E->Callee, Inside}).second)
            mark(E->Callee->Body, Inside);
        });
      mark(S->Body, Inside);
      mark(S->Else, Inside || Checks);
      AfterCheck |= Checks;
      Out.push_back(S);
    }
    Body = std::move(Out);
  }

  void markKernels() {
    for (Function *Kernel : kernels(B.M))
      if (Checkers.contains(Kernel))
        mark(Kernel->Body, false);
  }

private:
  static bool isCheck(const Expr *E) { return isSync(E, SyncId::CheckMask); }

  Builder B;
  llvm::DenseSet<const Function *> Checkers;
  llvm::DenseSet<const Stmt *> Marked;
  std::set<std::pair<const Function *, bool>> Visited;
};

void explain(const MaskPlan &Plan, Function *Kernel, Diagnostics &Diags) {
  Block Masked;
  for (const Function *F : calleesFirst(Kernel))
    walkStmts(F->Body, [&](Stmt *S) {
      if (Plan.isMasked(S))
        Masked.push_back(S);
    });
  Diags.report(Kernel->Where,
               Masked.empty() ? Diag::PlainForm : Diag::MaskedForm,
               Kernel->SourceName);
  for (const Stmt *S : Masked) {
    if (isJump(S))
      continue;
    Diags.report(S->Where, S->isLoop() ? Diag::MaskedLoop : Diag::MaskedBranch);
    Variation Why = Plan.values().of(S);
    Diags.report(Why.Where, Diag::DependsOn, Why.Cause);
  }
}

void applyPlan(ir::Module &M, MaskPlan &Plan, const SyncMap &Sync) {
  Sequels After;
  for (Function *F : Plan.Functions) {
    if (Plan.isCalledIdle(F))
      F->Params.insert(
          F->Params.begin(),
          Builder(M).variable("active", M.boolType(), Storage::Parameter));
    // Some drivers cannot compile a barrier in a function that is not inlined.
    F->Inline = Inlining::Always;
    Masker(M, Plan, Sync, After, *F).run();
  }
  ArrivalMarker(M).markKernels();
}

} // namespace

void maskWorkItems(ir::Module &M, Diagnostics &Diags) {
  SyncMap Sync(M);
  for (Function *F : M.Functions)
    if (Sync.reaches(F))
      isolateConditionalCalls(M, *F, Sync);
  MaskPlan Plan(M, Sync, Carrier::WorkItem);
  for (Function *Kernel : kernels(M))
    if (Sync.reaches(Kernel) && !contains(Kernel->Body, [](const Expr *E) {
          return isSync(E, SyncId::Schedule);
        }))
      explain(Plan, Kernel, Diags);
  applyPlan(M, Plan, Sync);
}

void maskLanes(ir::Module &M, Diagnostics &) {
  SyncMap Sync(M);
  Escapes Escaping(M);
  for (Function *Kernel : kernels(M))
    if (Sync.reaches(Kernel))
      inlineSyncCalls(M, *Kernel, Sync, Escaping);
  removeUnreachable(M);

  MaskPlan Plan(M, Sync, Carrier::Lane);
  for (const Function *F : Plan.Functions)
    walkStmts(F->Body, [&](Stmt *S) {
      if (S->Variable && Plan.isCommon(S))
        S->Variable->Uniform = true;
    });
  applyPlan(M, Plan, Sync);
}

} // namespace cuclid
