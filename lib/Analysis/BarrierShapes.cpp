#include "Analysis/BarrierShapes.h"
#include "Analysis/CallGraph.h"
#include "Analysis/SyncPoints.h"

namespace cuclid {
using namespace ir;
namespace {

// Each branch or loop around a barrier can double PoCL's compile time.
constexpr uint64_t MaxConstructs = 4;
constexpr uint64_t MaxSites = 32;

struct Shape {
  uint64_t Constructs = 0, Sites = 0;
  /// Holds a jump past a barrier, other than the last test of a loop.
  bool Jumps = false;

  void add(const Shape &Part) {
    Constructs = llvm::SaturatingAdd(Constructs, Part.Constructs);
    Sites = llvm::SaturatingAdd(Sites, Part.Sites);
    Jumps |= Part.Jumps;
  }
};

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
  llvm::DenseMap<const Function *, Shape> Shapes;
  auto Meets = [&](const Expr *E) {
    return isBarrier(E) || Shapes.lookup(E->Callee).Sites;
  };
  std::vector<Function *> Found;
  for (Function *F : calleesFirst(kernels(M))) {
    Shape Whole;
    walkExprs(F->Body, [&](const Expr *E) {
      Whole.add(E->Callee ? Shapes.lookup(E->Callee)
                          : Shape{.Sites = isBarrier(E)});
    });
    walkStmts(F->Body, [&](const Stmt *S) {
      if (!(S->isLoop() || S->is(StmtKind::If)) || !contains(S, Meets))
        return;
      bool TestsLast = S->isLoop() && !S->Value && !S->Body.empty() &&
                       contains(S->Body.back()->Value, Meets);
      Block Rest(S->Body.begin(), S->Body.end() - TestsLast);
      bool TestsFirst = !S->is(StmtKind::DoWhile) && contains(S->Value, Meets);
      Whole.add({.Constructs = 1,
                 .Jumps = S->isLoop() && (TestsFirst || leavesLoop(Rest))});
    });
    Shapes[F] = Whole;
    if (F->IsKernel && (Whole.Jumps || Whole.Constructs > MaxConstructs ||
                        Whole.Sites > MaxSites))
      Found.push_back(F);
  }
  return Found;
}

} // namespace cuclid
