#include "Analysis/CallGraph.h"
#include "IR/Builder.h"
#include "Transform/Passes.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

/// Can control enter \p Body other than at its top?
static bool hasEntry(const Block &Body) {
  bool Found = false;
  walkStmts(Body, [&](const Stmt *S) {
    Found |= S->is(StmtKind::Label) || S->is(StmtKind::Case);
  });
  return Found;
}

static Expr *simplify(Builder &B, Expr *E) {
  if (!E->is(ExprKind::Conditional) && !isLogical(E->Operator))
    return E;
  std::optional<int64_t> Known = integerValue(E->operand());
  if (!Known)
    return E;
  if (E->is(ExprKind::Conditional))
    return E->Ty->isVoid() || E->Ty->isAggregate()
               ? E
               : B.convert(E->operand(*Known ? 1 : 2), E->Ty);
  bool Decides = (*Known != 0) == (E->Operator == Op::LogicalOr);
  return Decides ? B.boolean(*Known) : E->operand(1);
}

/// `for (int i = 1; i < 1; ++i)`
static bool neverRuns(ir::Module &M, const Stmt *Loop) {
  if (!Loop->is(StmtKind::For) || !Loop->Value || Loop->Init.size() != 1)
    return false;
  const Stmt *Start = Loop->Init.front();
  if (!Start->Variable || !Start->Value || !integerValue(Start->Value) ||
      hasEffects(Loop->Value))
    return false;
  Expr *Test = clone(M, Loop->Value);
  walkExprs(Test, [&](Expr *&E) {
    if (E->Variable == Start->Variable)
      E = Start->Value;
  });
  return integerValue(Test) == 0;
}

static void prune(Builder &B, Block &Body) {
  for (Stmt *S : std::exchange(Body, {})) {
    std::optional<int64_t> Known =
        S->is(StmtKind::If) ? integerValue(S->Value) : std::nullopt;
    if (Known && !hasEntry(*Known ? S->Else : S->Body)) {
      B.Where = S->Where;
      if (const Block &Taken = *Known ? S->Body : S->Else; !Taken.empty())
        Body.push_back(B.stmt(StmtKind::Block, nullptr, Taken));
    } else if (!neverRuns(B.M, S) || hasEntry(S->Body)) {
      Body.push_back(S);
    }
  }
}

void dropDeadLibraryBranches(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (Function *F : M.Functions)
    if (F->IsLibrary) {
      walkExprs(F->Body, [&](Expr *&E) { E = simplify(B, E); });
      walkBlocks(F->Body, [&](Block &Body) { prune(B, Body); });
    }
  removeUnreachable(M);
}

} // namespace cuclid
