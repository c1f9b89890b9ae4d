#include "Analysis/LiveValues.h"
#include "Analysis/Divergence.h"

namespace cuclid {
using namespace ir;

LiveValues::LiveValues(const Block &Body) {
  const VarSet Addressed = addressedVariables(Body);
  walkExprs(Body, [&](const Expr *E) {
    const Var *V = storedVariable(E);
    if (V && !V->isOfModule() && !V->Ty->isAggregate() && !V->Uniform &&
        !Addressed.contains(V))
      Numbers.try_emplace(V, Numbers.size());
  });
  do {
    Changed = false;
    visit(Body, {}, {});
  } while (Changed);
}

LiveValues::Set LiveValues::visit(const Block &Body, Set Live, Exits To) {
  for (const Stmt *S : llvm::reverse(Body))
    Live = visit(S, Live, To);
  return Live;
}

/// Goes backwards over a whole expression.
void LiveValues::evaluate(Expr *E, Set &Live) const {
  if (E && E->Operator == Op::Comma) {
    evaluate(E->operand(1), Live);
    return evaluate(E->operand(), Live);
  }
  if (E && E->is(ExprKind::Assign) && E->Operator == Op::None)
    if (auto Set = Numbers.find(E->operand()->Variable); Set != Numbers.end()) {
      Live.reset(Set->second);
      return evaluate(E->operand(1), Live);
    }
  walkExprs(E, [&](const Expr *Part) {
    if (auto Read = Numbers.find(Part->Variable); Read != Numbers.end())
      Live.set(Read->second);
  });
}

LiveValues::Set LiveValues::visit(const Stmt *S, const Set &After, Exits To) {
  Facts &Own = Known[S];
  Own.After = S->is(StmtKind::Break)      ? *To.Break
              : S->is(StmtKind::Continue) ? *To.Continue
              : S->is(StmtKind::Goto)     ? AtLabels[S->Text]
              : S->is(StmtKind::Return)   ? Set()
                                          : After;
  if (S->isLoop())
    return visitLoop(S, After);
  if (S->is(StmtKind::Label))
    Changed |= AtLabels[S->Text] |= After;
  if (S->is(StmtKind::Switch))
    To.Break = &After;
  Set Live = visit(S->Body, Own.After, To);
  if (S->is(StmtKind::If) || S->is(StmtKind::Switch))
    Live |= visit(S->Else, After, To);
  for (const Stmt *Part : S->Body)
    if (Part->is(StmtKind::Case))
      Live |= Known[Part].After;
  if (auto Declared = Numbers.find(S->Variable); Declared != Numbers.end())
    Live.reset(Declared->second);
  evaluate(S->Value, Live);
  return Live;
}

LiveValues::Set LiveValues::visitLoop(const Stmt *S, const Set &After) {
  auto Test = [&](Set Live) {
    if (S->Value)
      Live |= After;
    evaluate(S->Value, Live);
    return Live;
  };
  Set &Round = Known[S].Before;
  bool TestsLast = S->is(StmtKind::DoWhile);
  Set Next = TestsLast ? Test(Round) : Round;
  evaluate(S->Step, Next);
  Set Start = visit(S->Body, Next, {&After, &Next});
  Changed |= Round |= TestsLast ? Start : Test(Start);
  return visit(S->Init, Round, {});
}

/// Lists the jumps that leave \p S.
static void findExits(const Stmt *S, std::vector<const Stmt *> &Exits) {
  if (isJump(S))
    return Exits.push_back(S);
  std::vector<const Stmt *> Inner;
  for (const Block *Body : {&S->Body, &S->Else}) {
    for (const Stmt *Part : *Body)
      findExits(Part, Inner);
    llvm::erase_if(Inner, [&](const Stmt *Jump) {
      return Jump->is(StmtKind::Goto) && findLabel(*Body, Jump);
    });
  }
  llvm::copy_if(Inner, std::back_inserter(Exits), [&](const Stmt *Jump) {
    if (Jump->is(StmtKind::Break))
      return !S->isLoop() && !S->is(StmtKind::Switch);
    return !Jump->is(StmtKind::Continue) || !S->isLoop();
  });
}

void LiveValues::addExits(const Stmt *S, Set &Live) const {
  std::vector<const Stmt *> Exits;
  findExits(S, Exits);
  for (const Stmt *Jump : Exits)
    Live |= Known.at(Jump).After;
}

LiveValues::Set LiveValues::beyond(const Stmt *S) const {
  Set Live = Known.at(S).After;
  addExits(S, Live);
  return Live;
}

std::vector<LiveValues::Set> LiveValues::beyondEach(const Block &Body) const {
  std::vector<Set> Each(Body.size());
  Set Live;
  for (size_t I = Body.size(); I--;) {
    const Stmt *S = Body[I];
    if (S == Body.back() || S->is(StmtKind::Label) || S->is(StmtKind::Case))
      Live = Known.at(S).After;
    addExits(S, Live);
    Each[I] = Live;
  }
  return Each;
}

bool LiveValues::isDead(const Var *V, const Set &Live) const {
  auto Found = Numbers.find(V);
  return Found != Numbers.end() && !Live.test(Found->second);
}

bool LiveValues::enters(const Var *V, const Stmt *Loop) const {
  return !isDead(V, Known.at(Loop).Before);
}

} // namespace cuclid
