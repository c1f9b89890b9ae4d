#include "Analysis/Divergence.h"

namespace cuclid {
using namespace ir;

bool isJump(const Stmt *S) {
  return S->is(StmtKind::Break) || S->is(StmtKind::Continue) ||
         S->is(StmtKind::Return) || S->is(StmtKind::Goto);
}

const Stmt *findLabel(const Block &Body, const Stmt *Goto) {
  auto Found = llvm::find_if(Body, [&](const Stmt *S) {
    return S->is(StmtKind::Label) && S->Text == Goto->Text;
  });
  return Found == Body.end() ? nullptr : *Found;
}

bool Divergence::widen(const void *Node, const Variation &V) {
  if (V.Differs <= Facts.lookup(Node).Differs)
    return false;
  Facts[Node] = V;
  return Changed = true;
}

void Divergence::solve() {
  do {
    Changed = false;
    for (const Function *F : Functions) {
      Current = F;
      visit(F->Body);
    }
  } while (Changed);
}

/// The key for gotos into nested blocks, which spoil their whole function.
static const void *tangleOf(const Function *F) { return &F->Params; }

/// How threads may differ in reaching here from the start of frame \p Depth.
Variation Divergence::skipsFrom(size_t Depth) const {
  Variation V = Facts.lookup(tangleOf(Current));
  for (const Frame &F : llvm::drop_begin(Frames, Depth))
    V = V | F.Skips | Facts.lookup(F.Key);
  return V.scrambled();
}

void Divergence::visit(const Block &Body) {
  // The frame is for gotos, which may skip stores to the block's own variables.
  Frames.push_back({.Key = &Body, .Labels = &Body});
  visitStatements(Body);
  Frames.pop_back();
}

void Divergence::visitStatements(const Block &Body) {
  for (const Stmt *S : Body)
    visit(S);
}

void Divergence::visit(const Stmt *S) {
  if (S->Where)
    Here = S->Where;
  if (S->isLoop())
    return visitLoop(S);
  if (S->Value)
    visitStores(S->Value);
  if (isJump(S))
    return visitJump(S);

  if (S->is(StmtKind::Decl)) {
    DeclaredAt[S->Variable] = Frames.size() - 1;
    if (S->Value)
      noteStart(S->Variable, S->Value);
    return;
  }
  if (S->Body.empty() && S->Else.empty())
    return;
  if (S->Value)
    widen(S, of(S->Value));
  Frames.push_back(
      {.Key = S, .Breakable = S->is(StmtKind::Switch) ? S : nullptr});
  visit(S->Body);
  visit(S->Else);
  Frames.pop_back();
}

void Divergence::visitLoop(const Stmt *S) {
  Frames.push_back({.Key = S, .Breakable = S});
  // Threads that leave the loop never see its counters again.
  Frames.push_back({.Key = &S->Init});
  for (const Stmt *Part : S->Init)
    visit(Part);
  if (S->Value) {
    visitStores(S->Value);
    widen(S, of(S->Value));
  }
  if (S->Step)
    visitStores(S->Step);
  // What `continue` skips.
  Frames.push_back({.Key = &S->Step});
  visit(S->Body);
  Frames.resize(Frames.size() - 3);
}

void Divergence::visitJump(const Stmt *S) {
  if (S->is(StmtKind::Return)) {
    widen(S, skipsFrom(0));
    if (S->Value)
      widen(Current, of(S->Value) | skipsFrom(0));
    return;
  }
  for (size_t Depth = Frames.size(); Depth--;) {
    const Frame &F = Frames[Depth];
    const Stmt *Target = F.Breakable;
    if (S->is(StmtKind::Goto))
      Target = F.Labels ? findLabel(*F.Labels, S) : nullptr;
    if (!Target || (S->is(StmtKind::Continue) && !Target->isLoop()))
      continue;
    Targets[S] = Target;
    widen(S, skipsFrom(Depth + 1));
    widen(S->is(StmtKind::Continue) ? &Target->Step : F.Key, of(S));
    return;
  }
  widen(tangleOf(Current), unknown("a goto into a block"));
}

void Divergence::visitStores(const Expr *E) {
  bool Branches = E->is(ExprKind::Conditional) ||
                  E->Operator == Op::LogicalAnd || E->Operator == Op::LogicalOr;
  size_t Depth = Frames.size();
  for (const Expr *Operand : E->Operands) {
    if (Branches && Operand != E->operand() && hasEffects(Operand))
      Frames.push_back({.Key = E, .Skips = of(E->operand())});
    visitStores(Operand);
    Frames.resize(Depth);
  }

  if (const Var *V = storedVariable(E); V && !V->isOfModule())
    noteStore(V, E);
  if (E->is(ExprKind::Call))
    noteCall(E);
}

} // namespace cuclid
