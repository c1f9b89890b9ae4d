#include "Analysis/LiveValues.h"
#include "Transform/Gangs/Steps.h"
#include "llvm/ADT/SetVector.h"

namespace cuclid {
using namespace ir;
namespace {

class Narrower {
public:
  Narrower(ir::Module &M, Function &F) : B(M), Live(F.Body) {}

  void block(const Block &Body) {
    const size_t Outer = History.size();
    for (auto [S, Later] : llvm::zip(Body, Live.beyondEach(Body))) {
      if (S->is(StmtKind::Label) || S->is(StmtKind::Case))
        restore(Outer);
      if (S->isLoop())
        loop(S);
      else
        statement(S, Later);
    }
    restore(Outer);
  }

private:
  using Renaming = std::pair<const Var *, Var *>;

  void restore(size_t Count) {
    for (; History.size() > Count; History.pop_back())
      Current[History.back().first] = History.back().second;
  }

  void rename(Expr *Root) {
    walkExprs(Root, [&](Expr *E) {
      if (Var *New = Current.lookup(E->Variable))
        E->Variable = New;
    });
  }

  Var *renew(const Var *V) {
    Var *New = B.M.make(*V);
    New->Kind = Storage::Auto;
    History.emplace_back(V, std::exchange(Current[V], New));
    return New;
  }

  /// Returns whether \p S has become a declaration.
  bool statement(Stmt *S, const LiveValues::Set &Later) {
    B.Where = S->Where;
    const Var *V = S->is(StmtKind::Expr) && S->Value->isStore()
                       ? S->Value->operand()->Variable
                       : nullptr;
    bool IsLocal = Live.isDead(V, Later) && !storesToo(S->Value, V);
    rename(S->Value);
    if (IsLocal) {
      S->Kind = StmtKind::Decl;
      S->Value = storedValue(B, S->Value);
      S->Variable = renew(V);
    }
    block(S->Body);
    block(S->Else);
    return IsLocal;
  }

  static bool storesToo(const Expr *Store, const Var *V) {
    return contains(Store, [&](const Expr *E) {
      return E != Store && storedVariable(E) == V;
    });
  }

  /// What the loop changes, and nothing needs after it, joins its counters.
  void loop(Stmt *S) {
    const size_t Outer = History.size();
    const LiveValues::Set Later = Live.beyond(S);
    llvm::SetVector<Var *> Carried;
    walkExprs({S}, [&](const Expr *E) {
      if (Var *V = storedVariable(E);
          Live.isDead(V, Later) && Live.enters(V, S))
        Carried.insert(V);
    });
    walkStmts({S}, [&](const Stmt *Part) { Carried.remove(Part->Variable); });
    for (Stmt *Part : S->Init) {
      Var *Set = Part->Value ? storedVariable(Part->Value) : nullptr;
      if (statement(Part, Later))
        Carried.remove(Set);
    }
    B.Where = S->Where;
    for (Var *V : Carried) {
      Expr *Start = B.ref(V);
      rename(Start);
      S->Init.push_back(B.decl(renew(V), Start));
    }
    if (S->is(StmtKind::While) && !S->Init.empty())
      S->Kind = StmtKind::For;
    rename(S->Value);
    rename(S->Step);
    block(S->Body);
    restore(Outer);
  }

  Builder B;
  LiveValues Live;
  llvm::DenseMap<const Var *, Var *> Current;
  std::vector<Renaming> History;
};

} // namespace

void narrowScopes(ir::Module &M, Function &F,
                  const llvm::DenseSet<const Stmt *> *Stretches) {
  Narrower Scopes(M, F);
  if (!Stretches)
    return Scopes.block(F.Body);
  walkStmts(F.Body, [&](const Stmt *S) {
    if (Stretches->contains(S))
      Scopes.block(S->Body);
  });
}

} // namespace cuclid
