#include "Analysis/Liveness.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace cuclid {
using namespace ir;
namespace {

/// Positions count statements in the order of the text.
struct Span {
  unsigned First = UINT_MAX, Last = 0;

  bool overlaps(Span Other) const {
    return First <= Other.Last && Other.First <= Last;
  }
  /// Returns whether it grew.
  bool cover(Span Other) {
    bool Grows = Other.First < First || Other.Last > Last;
    *this = {std::min(First, Other.First), std::max(Last, Other.Last)};
    return Grows;
  }
};

class Numbering {
public:
  Numbering(const llvm::DenseSet<const Stmt *> &Marks, const VarSet &Escaped)
      : Marks(Marks), Escaped(Escaped) {}

  void block(const Block &Body) {
    for (Stmt *S : Body)
      statement(S);
    endScope(Body);
  }

  std::vector<const Var *> result() {
    std::vector<const Var *> Live;
    for (auto &[V, Life] : Lives) {
      for (bool Grew = true; std::exchange(Grew, false);)
        for (Span Loop : Loops)
          if (Loop.First > Life.Declared && Loop.overlaps(Life.Used))
            Grew |= Life.Used.cover(Loop);
      auto Next = llvm::lower_bound(Marked, Life.Used.First);
      if (Next != Marked.end() && *Next <= Life.Used.Last)
        Live.push_back(V);
    }
    return Live;
  }

private:
  struct Lifetime {
    unsigned Declared = 0;
    Span Used;
  };

  void mention(const Var *V) {
    if (auto *Known = Lives.find(V); Known != Lives.end())
      Known->second.Used.cover({Now, Now});
  }

  void endScope(const Block &Body) {
    for (const Stmt *S : Body)
      if (S->Variable && Escaped.contains(S->Variable))
        mention(S->Variable);
  }

  void statement(Stmt *S) {
    for (Stmt *Part : S->Init)
      statement(Part);
    const unsigned Start = ++Now;
    if (S->Variable)
      Lives[S->Variable].Declared = Now;
    if (S->Value)
      mention(S->Variable);
    for (Expr *Root : {S->Value, S->Step})
      walkExprs(Root, [&](const Expr *E) { mention(E->Variable); });
    if (Marks.contains(S))
      Marked.push_back(Now);
    if (S->is(StmtKind::Label))
      Labels[S->Text] = Now;
    if (S->is(StmtKind::Goto) && Labels.contains(S->Text))
      Loops.push_back({Labels[S->Text], Now});
    block(S->Body);
    block(S->Else);
    endScope(S->Init);
    if (S->isLoop())
      Loops.push_back({Start, Now});
  }

  const llvm::DenseSet<const Stmt *> &Marks;
  const VarSet &Escaped;
  unsigned Now = 0;
  llvm::MapVector<const Var *, Lifetime> Lives;
  llvm::StringMap<unsigned> Labels;
  std::vector<Span> Loops;
  std::vector<unsigned> Marked;
};

} // namespace

std::vector<const Var *> liveAcross(const Block &Body,
                                    const llvm::DenseSet<const Stmt *> &Marks,
                                    const VarSet &Escaped) {
  Numbering Positions(Marks, Escaped);
  Positions.block(Body);
  return Positions.result();
}

} // namespace cuclid
