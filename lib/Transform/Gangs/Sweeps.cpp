#include "Analysis/SyncPoints.h"
#include "Transform/Gangs/Steps.h"

namespace cuclid {
using namespace ir;
namespace {

class SweepFinder {
public:
  explicit SweepFinder(ir::Module &M) : B(M) {}

  void block(const Block &Body) {
    for (Stmt *S : Body) {
      if (S->Variable && spansGrid(S->Value))
        Spans.insert(S->Variable);
      if (S->isLoop() && isSweep(S)) {
        B.Where = S->Where;
        S->Body.insert(S->Body.begin(),
                       B.eval(makeSync(B, SyncId::Round, B.M.voidType())));
      } else if (!S->isLoop()) {
        block(S->Body);
        block(S->Else);
      }
    }
  }

private:
  bool spansGrid(const Expr *Value) const {
    return contains(Value, [&](const Expr *E) {
      return Spans.contains(E->Variable) ||
             (E->is(ExprKind::Geometry) && E->geometry() == Geometry::GridDim);
    });
  }

  bool isSweep(const Stmt *Loop) const {
    bool Nests = false;
    walkStmts(Loop->Body, [&](const Stmt *S) { Nests |= S->isLoop(); });
    return !Nests && spansGrid(Loop->Step) && !contains(Loop, isSyncPoint);
  }

  Builder B;
  VarSet Spans;
};

} // namespace

void sweepTogether(ir::Module &M, Function &F) { SweepFinder(M).block(F.Body); }

} // namespace cuclid
