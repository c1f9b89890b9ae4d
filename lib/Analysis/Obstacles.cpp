#include "Analysis/Obstacles.h"
#include "Analysis/CallGraph.h"
#include "Analysis/SyncPoints.h"

namespace cuclid {
using namespace ir;
namespace {

bool holdsSync(const auto &Code) {
  return contains(Code, [](const Expr *E) { return E->isSyncPoint(); });
}

/// Does \p E itself write memory that another thread can read?
bool publishes(const Expr *E) {
  if (E->isStore())
    return accessOf(E->operand()).In != Space::Private;
  return E->Primitive && !E->isSyncPoint() &&
         llvm::any_of(E->Operands, [](const Expr *Arg) {
           return Arg->Ty->isPointer() && Arg->Ty->Via.In != Space::Private &&
                  !Arg->Ty->Via.Const;
         });
}

bool holdsCase(const Block &Body) {
  return llvm::any_of(Body, [](const Stmt *S) {
    return S->is(StmtKind::Case) ||
           (!S->is(StmtKind::Switch) &&
            (holdsCase(S->Body) || holdsCase(S->Else)));
  });
}

/// Flags can stand for a goto that leads forward and outward. Any other must
/// stay inside one statement without sync points.
class JumpChecker {
public:
  std::optional<Obstacle> Found;

  void block(const Block &Body) {
    size_t Outer = Ahead.size();
    for (Stmt *S : llvm::reverse(Body)) {
      if (S->is(StmtKind::Label))
        Ahead.push_back(S->Text);
      else if (holdsSync(S))
        controlling(S);
      else
        ordinary({S});
    }
    Ahead.resize(Outer);
  }

private:
  void controlling(const Stmt *S) {
    for (const Stmt *Part : S->Body)
      if (S->is(StmtKind::Switch) && !Part->is(StmtKind::Switch) &&
          (holdsCase(Part->Body) || holdsCase(Part->Else)))
        Found = {S->Where, "this switch jumps into a block"};
    for (const Block *Inner : {&S->Body, &S->Else})
      holdsSync(*Inner) ? block(*Inner) : ordinary(*Inner);
  }

  void ordinary(const Block &Body) {
    std::vector<llvm::StringRef> Own;
    walkStmts(Body, [&](const Stmt *S) {
      if (S->is(StmtKind::Label))
        Own.push_back(S->Text);
    });
    walkStmts(Body, [&](const Stmt *S) {
      if (S->is(StmtKind::Goto) && !llvm::is_contained(Own, S->Text) &&
          !llvm::is_contained(Ahead, S->Text))
        Found = {S->Where, "this goto leads backwards or into a block"};
    });
  }

  std::vector<llvm::StringRef> Ahead;
};

/// Looks for threads that part ways, yet must meet at different sites.
class MeetingChecker {
public:
  MeetingChecker(Function &Kernel, const Escapes &Escaping)
      : Values(&Kernel, Escaping, Races::Ignored),
        Changing(Escaping.changedIn(Kernel.Body)),
        Publishers(functionsReaching(&Kernel, publishes)) {
    Values.solve();
    number(Kernel.Body, {});
    walkStmts(Kernel.Body, [&](const Stmt *S) { check(S); });
  }

  std::optional<Obstacle> Found;

private:
  struct Site {
    const SyncPoint *Row;
    /// Equal for masks that are computed alike.
    size_t Mask;
    bool IsFull;
  };
  using Sites = llvm::ArrayRef<Site>;
  /// Positions among the sites.
  struct Extent {
    size_t Begin, ElseBegin, End;
    /// Where each loop around it begins, outermost first.
    llvm::SmallVector<size_t, 4> Loops;
    /// How many statements that write come before its end.
    size_t Writes = 0;
  };

  bool writes(const auto &Code) const {
    return contains(Code, [&](const Expr *E) {
      return publishes(E) || Publishers.contains(E->Callee);
    });
  }

  size_t fingerprint(const Expr *E) {
    if (std::optional<int64_t> Value = integerValue(E))
      return static_cast<uint32_t>(*Value);
    if (E->is(ExprKind::Cast))
      return fingerprint(E->operand());
    if (auto Known = Fingerprints.find(E->Variable);
        Known != Fingerprints.end())
      return Known->second;
    llvm::hash_code Hash = llvm::hash_combine(
        E->Kind, E->Operator, E->Bits, E->Variable, E->Callee, E->Primitive,
        E->isSyncPoint() ? E : nullptr);
    for (const Expr *Operand : E->Operands)
      Hash = llvm::hash_combine(Hash, fingerprint(Operand));
    return Hash;
  }

  void number(const Block &Body, const llvm::SmallVector<size_t, 4> &Loops) {
    for (const Stmt *S : Body) {
      Extent Span = {.Begin = All.size(), .Loops = Loops};
      if (S->is(StmtKind::Decl) && S->Value &&
          !Changing.contains(S->Variable)) {
        size_t Print = fingerprint(S->Value);
        Fingerprints[S->Variable] = Print;
      }
      if (const SyncPoint *Row = S->Value ? syncPointOf(S->Value) : nullptr) {
        size_t Mask = Row->Meets == SyncPoint::Mask
                          ? fingerprint(S->Value->operand())
                          : 0;
        All.push_back({Row, Mask, Mask == UINT32_MAX});
        if (Row->Id == SyncId::Yield && !Found)
          Found = {S->Where, "this loop waits for another thread"};
      }
      Writes += writes(S->Value) || writes(S->Step);
      auto Inner = Loops;
      if (S->isLoop())
        Inner.push_back(Span.Begin);
      number(S->Init, Inner);
      number(S->Body, Inner);
      Span.ElseBegin = All.size();
      number(S->Else, Inner);
      Span.End = All.size();
      Span.Writes = Writes;
      Extents[S] = Span;
    }
  }

  Sites between(size_t Begin, size_t End) const {
    return Sites(All).slice(Begin, std::max(Begin, End) - Begin);
  }
  /// Those that a thread may reach once it is past \p S.
  Sites after(const Stmt *S) const {
    Extent Span = Extents.lookup(S);
    return between(Span.Loops.empty() ? Span.End : Span.Loops.front(),
                   All.size());
  }

  void check(const Stmt *S) {
    if (Found || !Values.of(S))
      return;
    Extent Span = Extents.lookup(S);
    if (isJump(S))
      return checkJump(S, Span);
    Sites Inside = between(Span.Begin, Span.End);
    checkWrites(S, Inside, Span.Writes < Writes);
    checkSkipped(S, Inside, after(S));
    if (S->is(StmtKind::If)) {
      Sites Then = between(Span.Begin, Span.ElseBegin);
      Sites Else = between(Span.ElseBegin, Span.End);
      checkWrites(S, Then, writes(S->Else));
      checkArms(S, Then, Else);
      if (endsInJump(S->Body) || endsInJump(S->Else))
        checkArms(S, endsInJump(S->Body) ? Then : Else, after(S));
    }
    for (const Stmt *Case : S->Body)
      if (S->is(StmtKind::Switch) && Case->is(StmtKind::Case)) {
        Extent Here = Extents.lookup(Case);
        Sites Earlier = between(Span.Begin, Here.Begin);
        checkWrites(S, Earlier, Here.Writes < Span.Writes);
        checkArms(S, Earlier, between(Here.Begin, Span.End));
      }
  }

  void checkJump(const Stmt *S, const Extent &From) {
    const Stmt *Target = Values.targetOf(S);
    if (!Target)
      return;
    Extent To = Extents.lookup(Target);
    // A jump out of a loop skips the loop's later rounds too.
    size_t Kept = To.Loops.size() + S->is(StmtKind::Continue);
    Sites Skipped =
        between(From.Loops.size() > Kept ? From.Loops[Kept] : From.End, To.End);
    checkWrites(S, Skipped, To.Writes < Writes);
    checkSkipped(S, Skipped, after(Target));
    if (S->is(StmtKind::Continue))
      checkSkipped(S, Skipped, between(To.Begin, To.End));
  }

  static bool holdsBarrier(Sites Some) {
    return llvm::any_of(
        Some, [](const Site &A) { return A.Row->Meets == SyncPoint::Block; });
  }
  /// Do \p Skipped hold a barrier, and \p Others a site that waits as well?
  static bool skipsBarrier(Sites Skipped, Sites Others) {
    return holdsBarrier(Skipped) && llvm::any_of(Others, [](const Site &A) {
             return A.Row->Meets != SyncPoint::Present;
           });
  }
  static bool shareMask(Sites Some, Sites Others, bool OnlyFull) {
    return llvm::any_of(Some, [&](const Site &A) {
      return A.Row->Meets == SyncPoint::Mask && (A.IsFull || !OnlyFull) &&
             llvm::any_of(Others, [&](const Site &B) {
               return A.Row == B.Row && A.Mask == B.Mask;
             });
    });
  }

  /// A barrier waits for those that skip it to exit, so it follows their
  /// writes.
  void checkWrites(const Stmt *S, Sites Skipped, bool WritesFollow) {
    if (WritesFollow && holdsBarrier(Skipped))
      report(S, "threads that skip a barrier here go on to write memory");
  }

  void checkSkipped(const Stmt *S, Sites Skipped, Sites Later) {
    if (skipsBarrier(Skipped, Later))
      report(S,
             "threads that skip a barrier here can reach another sync point");
    else if (Values.of(S).Differs > Level::Warp &&
             shareMask(Skipped, Later, /*OnlyFull=*/true))
      report(S, "lanes that skip a warp operation here can reach another with "
                "the same mask");
  }

  void checkArms(const Stmt *S, Sites One, Sites Other) {
    if (skipsBarrier(One, Other) || skipsBarrier(Other, One))
      report(S,
             "threads that skip a barrier here can reach another sync point");
    else if (shareMask(One, Other, /*OnlyFull=*/false))
      report(S, "two arms of this branch hold the same operation and mask");
  }

  void report(const Stmt *S, llvm::StringRef What) {
    Found = {S->Where, What, Values.of(S)};
  }

  Uniformity Values;
  VarSet Changing;
  llvm::DenseSet<const Function *> Publishers;
  llvm::DenseMap<const Var *, size_t> Fingerprints;
  std::vector<Site> All;
  size_t Writes = 0;
  llvm::DenseMap<const Stmt *, Extent> Extents;
};

} // namespace

std::optional<Obstacle> findObstacle(Function &Kernel,
                                     const Escapes &Escaping) {
  if (std::optional<Obstacle> Found = MeetingChecker(Kernel, Escaping).Found)
    return Found;
  JumpChecker Jumps;
  Jumps.block(Kernel.Body);
  return Jumps.Found;
}

} // namespace cuclid
