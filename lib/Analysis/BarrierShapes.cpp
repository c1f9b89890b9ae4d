#include "Analysis/BarrierShapes.h"
#include "Analysis/CallGraph.h"
#include "Analysis/SyncPoints.h"
#include "cuclid/text/Barriers.h"

namespace cuclid {
using namespace ir;
namespace {

bool isBarrier(const Expr *E) {
  return E->isSyncPoint()
             ? !isSync(E, SyncId::CheckMask) && !isSync(E, SyncId::Arrive)
             : E->Primitive && E->Primitive->Name == "barrier";
}

bool leavesLoop(const Block &Body) {
  bool Returns = false;
  walkStmts(Body, [&](const Stmt *S) { Returns |= S->is(StmtKind::Return); });
  return Returns || leavesBy(Body, StmtKind::Break) ||
         leavesBy(Body, StmtKind::Continue);
}

} // namespace

std::vector<Function *> kernelsWithIntricateBarriers(const ir::Module &M) {
  llvm::DenseMap<const Function *, BarrierShape> Shapes;
  auto Meets = [&](const Expr *E) {
    return isBarrier(E) || Shapes.lookup(E->Callee).Sites;
  };
  std::vector<Function *> Found;
  for (Function *F : calleesFirst(kernels(M))) {
    BarrierShape Whole;
    walkExprs(F->Body, [&](const Expr *E) {
      Whole.add(E->Callee ? Shapes.lookup(E->Callee)
                          : BarrierShape{.Sites = isBarrier(E)});
    });
    walkStmts(F->Body, [&](const Stmt *S) {
      if (!(S->isLoop() || S->is(StmtKind::If)) || !contains(S, Meets))
        return;
      bool TestsLast = S->isLoop() && !S->Value && !S->Body.empty() &&
                       contains(S->Body.back()->Value, Meets);
      Block Rest(S->Body.begin(), S->Body.end() - TestsLast);
      bool TestsFirst = !S->is(StmtKind::DoWhile) && contains(S->Value, Meets);
      // After a branch around a barrier, PoCL can send the whole group the way
      // that its first work-item goes.
      bool Skips = !S->isLoop() && !integerValue(S->Value) &&
                   (contains(S->Body, Meets) || contains(S->Else, Meets));
      Whole.add({.Constructs = 1,
                 .Jumps = Skips ||
                          (S->isLoop() && (TestsFirst || leavesLoop(Rest)))});
    });
    Shapes[F] = Whole;
    if (F->IsKernel && Whole.isIntricate())
      Found.push_back(F);
  }
  return Found;
}

} // namespace cuclid
