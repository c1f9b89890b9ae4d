#include "Analysis/Locals.h"
#include "Analysis/SyncPoints.h"
#include "Transform/Warps/Passes.h"

namespace cuclid {
using namespace ir;

static bool isShortVoteLoop(const Stmt *S) {
  constexpr unsigned MostExpressions = 64;
  if (!S->isLoop() || S->is(StmtKind::DoWhile) || !S->Text.empty() ||
      !S->Value || !isHarmless(S->Value) || integerValue(S->Value) ||
      S->Body.empty())
    return false;
  const Stmt *Last = S->Body.back();
  if (!Last->is(StmtKind::If) || !contains(Last->Value, isSyncPoint) ||
      !leavesBy(Last->Body, StmtKind::Break))
    return false;
  unsigned Size = 0;
  bool IsSimple = true;
  walkExprs(S->Body, [&](const Expr *E) {
    IsSimple &= ++Size <= MostExpressions && !E->Callee;
  });
  walkStmts(S->Body, [&](const Stmt *Part) {
    IsSimple &= !Part->isLoop() && !Part->is(StmtKind::Label) &&
                !Part->is(StmtKind::Case);
  });
  return IsSimple;
}

void rotateVoteLoops(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (Function *F : M.Functions)
    walkBlocks(F->Body, [&](Block &Body) {
      for (Stmt *&S : Body) {
        if (!isShortVoteLoop(S))
          continue;
        B.Where = S->Where;
        Expr *Again = clone(M, S->Value);
        Stmt *Loop = B.stmt(
            StmtKind::DoWhile,
            S->Step ? B.binary(Op::Comma, S->Step, Again) : Again, S->Body);
        Loop->Text = "unroll 2";
        Block Whole = S->Init;
        Whole.push_back(B.ifThen(S->Value, {Loop}));
        S = Whole.size() == 1 ? Whole[0]
                              : B.stmt(StmtKind::Block, nullptr, Whole);
      }
    });
}

} // namespace cuclid
