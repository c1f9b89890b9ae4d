// How variation spreads through statements. UniformValues.cpp has expressions.
#include "Analysis/Uniformity.h"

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

static VarSet inputsOf(const Function &Kernel) {
  llvm::DenseMap<const Var *, int> OtherUses;
  walkExprs(Kernel.Body, [&](const Expr *E) {
    if (E->is(ExprKind::Var))
      ++OtherUses[E->Variable];
    else if (E->is(ExprKind::Index) || E->is(ExprKind::Deref))
      --OtherUses[E->operand()->Variable];
    else if (E->isStore() || E->is(ExprKind::AddressOf) ||
             E->is(ExprKind::Decay))
      ++OtherUses[pointerBehind(E->operand())];
  });
  VarSet Inputs;
  for (const Var *Param : Kernel.Params)
    if (Param->Ty->isPointer() && OtherUses.lookup(Param) == 0)
      Inputs.insert(Param);
  return Inputs;
}

Uniformity::Uniformity(llvm::ArrayRef<Function *> Functions,
                       const Escapes &Escaping, Races Policy, Grouping Lanes)
    : Functions(Functions), Escaping(Escaping), Policy(Policy), Lanes(Lanes) {
  for (const Function *F : Functions) {
    for (const Var *V : Escaping.in(F->Body))
      widen(V, {Level::Unknown, "a variable whose address is taken", V->Where});
    if (F->IsKernel)
      Inputs.insert_range(inputsOf(*F));
  }
}

bool Uniformity::widen(const void *Node, const Variation &V) {
  if (V.Differs <= Facts.lookup(Node).Differs)
    return false;
  Facts[Node] = V;
  return Changed = true;
}

void Uniformity::noteStore(const Var *V, const Expr *Value) {
  if (!Ragged.contains(V) && !isWholeWarps(Value))
    Changed |= Ragged.insert(V).second;
}

void Uniformity::solve() {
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
Variation Uniformity::skipsFrom(size_t Depth) const {
  Variation V = Facts.lookup(tangleOf(Current));
  for (const Frame &F : llvm::drop_begin(Frames, Depth))
    V = V | F.Skips | Facts.lookup(F.Key);
  return V.scrambled();
}

void Uniformity::visit(const Block &Body) {
  // The frame is for gotos, which may skip stores to the block's own variables.
  Frames.push_back({.Key = &Body, .Labels = &Body});
  size_t Outer = Broadcasts.size();
  for (const Stmt *S : Body) {
    for (const Var *&V : Broadcasts)
      if (V &&
          contains(S, [&](const Expr *E) { return storedVariable(E) == V; }))
        V = nullptr;
    visit(S);
    if (S->is(StmtKind::Expr) && S->Value->is(ExprKind::Assign) &&
        S->Value->Operator == Op::None && S->Value->operand()->Variable &&
        of(S->Value->operand(1)).Differs == Level::Warp)
      Broadcasts.push_back(S->Value->operand()->Variable);
  }
  Broadcasts.resize(Outer);
  Frames.pop_back();
}

void Uniformity::visit(const Stmt *S) {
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
    if (S->Value && of(S->Variable).Differs != Level::Unknown) {
      widen(S->Variable, of(S->Value));
      noteStore(S->Variable, S->Value);
    }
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

void Uniformity::visitLoop(const Stmt *S) {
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

void Uniformity::visitJump(const Stmt *S) {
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

void Uniformity::visitStores(const Expr *E) {
  bool Branches = E->is(ExprKind::Conditional) ||
                  E->Operator == Op::LogicalAnd || E->Operator == Op::LogicalOr;
  size_t Depth = Frames.size();
  for (const Expr *Operand : E->Operands) {
    if (Branches && Operand != E->operand() && hasEffects(Operand))
      Frames.push_back({.Key = E, .Skips = of(E->operand())});
    visitStores(Operand);
    Frames.resize(Depth);
  }

  const Var *V = storedVariable(E);
  if (V && !V->isOfModule() && of(V).Differs != Level::Unknown) {
    widen(V, of(E) | ofAddress(E->operand()) | skipsFrom(DeclaredAt.lookup(V)));
    noteStore(V, E);
  }
  if (E->is(ExprKind::Call) && llvm::is_contained(Functions, E->Callee))
    for (auto [Param, Arg] : llvm::zip(E->Callee->Params, E->Operands))
      widen(Param, of(Arg));
}

} // namespace cuclid
