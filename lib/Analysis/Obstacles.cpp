#include "Analysis/Obstacles.h"
#include "Analysis/CallGraph.h"
#include "Analysis/ControlFlow.h"
#include "Analysis/Masks.h"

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
      : Values(&Kernel, Escaping, Races::Ignored), Flow(Kernel.Body),
        Named(Kernel, Escaping),
        Publishers(functionsReaching(&Kernel, publishes)) {
    Values.solve();
    number(Kernel.Body, {});
    walkStmts(Kernel.Body, [&](const Stmt *S) { check(S); });
  }

  std::optional<Obstacle> Found;
  unsigned RowMultiple = 1;

private:
  struct Site {
    const SyncPoint *Row;
    const Stmt *At;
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

  void number(const Block &Body, const llvm::SmallVector<size_t, 4> &Loops) {
    for (const Stmt *S : Body) {
      Extent Span = {.Begin = All.size(), .Loops = Loops};
      if (const SyncPoint *Row = S->Value ? syncPointOf(S->Value) : nullptr) {
        All.push_back({Row, S});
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
    checkBarriers(S, Inside, after(S));
    if (S->is(StmtKind::If)) {
      Sites Then = between(Span.Begin, Span.ElseBegin);
      Sites Else = between(Span.ElseBegin, Span.End);
      checkWrites(S, Then, writes(S->Else));
      checkArms(S, Then, Else);
      if (endsInJump(S->Body) || endsInJump(S->Else))
        checkArms(S, endsInJump(S->Body) ? Then : Else, after(S));
      checkMasks(S, Then, Flow.into(S, S->Else));
      checkMasks(S, Else, Flow.into(S, S->Body));
    } else {
      checkMasks(S, Inside, Flow.after(S));
    }
    for (const Stmt *Case : S->Body)
      if (S->is(StmtKind::Switch) && Case->is(StmtKind::Case)) {
        Extent Here = Extents.lookup(Case);
        Sites Earlier = between(Span.Begin, Here.Begin);
        checkWrites(S, Earlier, Here.Writes < Span.Writes);
        checkArms(S, Earlier, between(Here.Begin, Span.End));
        checkMasks(S, Earlier, Case);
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
    checkBarriers(S, Skipped, after(Target));
    if (S->is(StmtKind::Continue))
      checkBarriers(S, Skipped, between(To.Begin, To.End));
    checkMasks(S, Skipped, S);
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

  /// A barrier waits for those that skip it to exit, so it follows their
  /// writes.
  void checkWrites(const Stmt *S, Sites Skipped, bool WritesFollow) {
    if (WritesFollow && holdsBarrier(Skipped))
      report(S, "threads that skip a barrier here go on to write memory");
  }

  void checkBarriers(const Stmt *S, Sites Skipped, Sites Later) {
    if (skipsBarrier(Skipped, Later))
      report(S,
             "threads that skip a barrier here can reach another sync point");
  }

  void checkArms(const Stmt *S, Sites One, Sites Other) {
    checkBarriers(S, One, Other);
    checkBarriers(S, Other, One);
  }

  /// May lanes that part at \p S for \p Way reach a site that pairs with one
  /// of \p Skipped?
  void checkMasks(const Stmt *S, Sites Skipped, const Stmt *Way) {
    if (Skipped.empty() || Found)
      return;
    std::vector<const Stmt *> Ahead = Flow.reachable(Way, stopsWholeWarp);
    llvm::erase_if(Ahead, [&](const Stmt *There) {
      return !maskOf(There) || Named.isVotedFor(There, S);
    });
    for (const Site &Here : Skipped) {
      if (llvm::none_of(Ahead,
                        [&](const Stmt *There) {
                          return Named.mayPair(Here.At, There);
                        }) ||
          Named.isVotedFor(Here.At, S))
        continue;
      unsigned Tile = Named.agreeAt(Here.At, S);
      if (!Tile)
        return report(S, "lanes that skip a warp operation here can reach "
                         "another that may have the same mask");
      RowMultiple = std::max(RowMultiple, Tile);
    }
  }

  void report(const Stmt *S, llvm::StringRef What) {
    Found = {S->Where, What, Values.of(S)};
  }

  Uniformity Values;
  ControlFlow Flow;
  Masks Named;
  llvm::DenseSet<const Function *> Publishers;
  std::vector<Site> All;
  size_t Writes = 0;
  llvm::DenseMap<const Stmt *, Extent> Extents;
};

} // namespace

Verdict findObstacle(Function &Kernel, const Escapes &Escaping) {
  MeetingChecker Meetings(Kernel, Escaping);
  if (Meetings.Found)
    return {Meetings.Found};
  JumpChecker Jumps;
  Jumps.block(Kernel.Body);
  return {Jumps.Found, Meetings.RowMultiple};
}

} // namespace cuclid
