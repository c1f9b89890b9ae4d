#include "Analysis/ControlFlow.h"
#include "llvm/ADT/SetVector.h"

namespace cuclid {
using namespace ir;

ControlFlow::ControlFlow(const Block &Body) {
  walkStmts(Body, [&](const Stmt *S) {
    if (S->is(StmtKind::Label))
      Labels[S->Text] = S;
  });
  link(Body, {});
}

/// Returns where \p Body starts.
const Stmt *ControlFlow::link(const Block &Body, Exits To) {
  for (const Stmt *S : llvm::reverse(Body)) {
    After[S] = To.End;
    auto Ways = successors(S, To);
    Next[S] = std::move(Ways);
    To.End = S;
  }
  return To.End;
}

llvm::SmallVector<const Stmt *, 2> ControlFlow::successors(const Stmt *S,
                                                           const Exits &To) {
  if (S->isLoop()) {
    Exits Round = {S, To.End, S};
    return {link(S->Init, Round), link(S->Body, Round), To.End};
  }
  switch (S->Kind) {
  case StmtKind::If:
    return {link(S->Body, To), link(S->Else, To)};
  case StmtKind::Switch: {
    link(S->Body, {To.End, To.End, To.Continue});
    llvm::SmallVector<const Stmt *, 2> Ways = {To.End};
    walkStmts(S->Body, [&](const Stmt *Part) {
      if (Part->is(StmtKind::Case))
        Ways.push_back(Part);
    });
    return Ways;
  }
  case StmtKind::Break:
    return {To.Break};
  case StmtKind::Continue:
    return {To.Continue};
  case StmtKind::Goto:
    return {Labels.lookup(S->Text)};
  case StmtKind::Return:
    return {};
  default:
    return {link(S->Body, To)};
  }
}

std::vector<const Stmt *>
ControlFlow::reachable(const Stmt *From,
                       llvm::function_ref<bool(const Stmt *)> Stops) const {
  llvm::SetVector<const Stmt *, std::vector<const Stmt *>> Found;
  Found.insert(From);
  for (size_t I = 0; I < Found.size(); ++I)
    if (const Stmt *S = Found[I]; S && !Stops(S))
      Found.insert_range(Next.at(S));
  Found.remove(nullptr);
  return Found.takeVector();
}

} // namespace cuclid
