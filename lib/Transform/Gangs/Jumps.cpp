#include "Transform/Gangs/Steps.h"

namespace cuclid {
using namespace ir;

static bool flowsForward(const Block &Body, bool TakesCases,
                         std::vector<llvm::StringRef> &Ahead) {
  size_t Outer = Ahead.size();
  bool Flows = llvm::all_of(llvm::reverse(Body), [&](const Stmt *S) {
    if (S->is(StmtKind::Label))
      Ahead.push_back(S->Text);
    if (S->is(StmtKind::Goto))
      return llvm::is_contained(Ahead, S->Text);
    return (TakesCases || !S->is(StmtKind::Case)) &&
           flowsForward(S->Body, S->is(StmtKind::Switch), Ahead) &&
           flowsForward(S->Else, false, Ahead);
  });
  Ahead.resize(Outer);
  return Flows;
}

bool flowsForward(const Block &Body) {
  std::vector<llvm::StringRef> Ahead;
  return flowsForward(Body, false, Ahead);
}

static void breakTo(const Block &Body, const std::string &Label) {
  for (Stmt *S : Body) {
    if (S->is(StmtKind::Break)) {
      S->Kind = StmtKind::Goto;
      S->Text = Label;
    } else if (!S->isLoop() && !S->is(StmtKind::Switch)) {
      breakTo(S->Body, Label);
      breakTo(S->Else, Label);
    }
  }
}

void lowerSwitches(ir::Module &M, Function &F) {
  Builder B(M);
  unsigned Count = 0;
  auto NewLabel = [&] { return "cuclid_case_" + std::to_string(++Count); };
  walkStmts(F.Body, [&](Stmt *Switch) {
    if (!Switch->is(StmtKind::Switch))
      return;
    B.Where = Switch->Where;
    std::string End = NewLabel(), Default = End;
    breakTo(Switch->Body, End);
    Block Tests;
    Var *Selector =
        B.spill(std::exchange(Switch->Value, nullptr), Tests, "selector")
            ->Variable;
    for (Stmt *S : Switch->Body) {
      if (!S->is(StmtKind::Case))
        continue;
      S->Kind = StmtKind::Label;
      S->Text = NewLabel();
      if (Expr *Value = std::exchange(S->Value, nullptr))
        Tests.push_back(B.ifThen(B.binary(Op::Eq, B.ref(Selector), Value),
                                 {B.text(StmtKind::Goto, S->Text)}));
      else
        Default = S->Text;
    }
    Tests.push_back(B.text(StmtKind::Goto, Default));
    Switch->Kind = StmtKind::Block;
    Switch->Body.insert(Switch->Body.begin(), Tests.begin(), Tests.end());
    Switch->Body.push_back(B.text(StmtKind::Label, End));
  });
}

} // namespace cuclid
