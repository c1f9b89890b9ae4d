// Control flow for a gang. What is uniform stays as it is. Elsewhere a mask
// says which lanes are on, and code is skipped once none is.
#include "Analysis/SyncPoints.h"
#include "Transform/Gangs/Steps.h"
#include "Transform/Gangs/Writer.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace cuclid {
using namespace ir;
namespace {

/// An arm with no more expressions than this costs less than a test for it.
constexpr unsigned MaxUnskippedSize = 24;

class ControlWriter {
public:
  ControlWriter(ir::Module &M, GangCode &Code, Shapes &Known)
      : Code(Code), Known(Known), Values(M, Code, Known), B(Values.B) {
    walkStmts(Code.Kernel->Body, [&](const Stmt *S) {
      if (isJump(S) && Known.of(S))
        Awaited.insert({Known.targetOf(S), S->Kind});
    });
  }

  uint64_t run() {
    Block Body;
    findLastingVariables(Body);
    into(Body, [&] { block(Code.Kernel->Body); });
    Code.Kernel->Body = std::move(Body);
    return Values.UnwrappedBytes;
  }

private:
  /// Code with a mask of its own.
  struct Region {
    Var *Mask;
    /// Where to go once no lane is on.
    std::string Exit;
    /// How many jumps have taken lanes out so far.
    unsigned Losses = 0;
  };
  /// Where jumps of one kind lead.
  struct Destination {
    std::string Label;
    /// If lanes go there apart: the outermost region that they leave.
    std::optional<size_t> Leaves;
    /// The lanes on their way, unless a region outside still has them.
    Var *Waiting = nullptr;
  };
  using Way = std::pair<const Stmt *, StmtKind>;

  void into(Block &Body, llvm::function_ref<void()> Write) {
    Block *Outer = std::exchange(Values.Out, &Body);
    Write();
    Values.Out = Outer;
  }
  void add(Stmt *S) { Values.Out->push_back(S); }

  std::string newLabel(llvm::StringRef Name) {
    return llvm::formatv("cuclid_{0}_{1}", Name, ++Labels);
  }
  Stmt *goTo(llvm::StringRef Label) {
    ++Uses[Label];
    return B.text(StmtKind::Goto, Label);
  }
  void place(llvm::StringRef Label) {
    Block &Out = *Values.Out;
    if (!Out.empty() && Out.back()->is(StmtKind::Goto) &&
        Out.back()->Text == Label) {
      Out.pop_back();
      --Uses[Label];
    }
    if (Uses.lookup(Label))
      add(B.text(StmtKind::Label, Label));
  }

  Var *newMask(llvm::StringRef Name, Expr *Lanes) {
    return B.spill(Lanes, *Values.Out, Name)->Variable;
  }
  Expr *mask() { return B.ref(Values.Mask); }
  size_t enter(Var *Mask, const std::string &Exit) {
    Regions.push_back({Values.Mask = Mask, Exit});
    return Regions.size() - 1;
  }
  void leave() {
    place(Regions.back().Exit);
    Regions.pop_back();
    Values.Mask = Regions.empty() ? nullptr : Regions.back().Mask;
  }
  void skipIfIdle() {
    add(B.ifThen(B.negate(mask()), {goTo(Regions.back().Exit)}));
  }
  unsigned losses() const {
    return Regions.empty() ? 0 : Regions.back().Losses;
  }

  void block(const Block &Body) {
    bool Parts = llvm::any_of(
        Body, [&](Stmt *S) { return Awaited.contains({S, StmtKind::Goto}); });
    std::vector<std::string> Stops;
    if (Parts) {
      Stops.push_back(newLabel("end"));
      enter(newMask("in_block", mask()), "");
    }
    for (const Stmt *S : llvm::reverse(Body)) {
      if (!S->is(StmtKind::Label))
        continue;
      Destination &To = Destinations[{S, StmtKind::Goto}] = {S->Text};
      if (!Parts)
        continue;
      To.Leaves = Regions.size() - 1;
      Stops.push_back(S->Text);
      if (S != Body.back())
        To.Waiting = newMask("waiting", B.number(B.M.uintType(), 0));
    }
    for (auto [I, S] : llvm::enumerate(Body)) {
      B.Where = S->Where;
      Values.moveAhead(llvm::ArrayRef(Body).drop_front(I));
      if (Parts && S->is(StmtKind::Label))
        Stops.pop_back();
      if (Parts)
        Regions.back().Exit = Stops.back();
      unsigned Before = losses();
      statement(S);
      if (losses() != Before && !isJump(S))
        skipIfIdle();
    }
    if (Parts)
      leave();
  }

  void statement(Stmt *S) {
    if (isJump(S))
      return jump(S);
    if (S->isLoop())
      return loop(S);
    switch (S->Kind) {
    case StmtKind::Decl:
      return declare(S);
    case StmtKind::Expr:
      return effects(S->Value);
    case StmtKind::If:
      return branch(S);
    case StmtKind::Label:
      place(S->Text);
      if (Var *Waiting = Destinations.at({S, StmtKind::Goto}).Waiting) {
        add(B.eval(B.assign(mask(), B.ref(Waiting), Op::Or)));
        skipIfIdle();
      }
      return;
    default:
      if (Code.Stretches.contains(S))
        return stretch(S);
      add(B.stmt(StmtKind::Block, nullptr, written(S->Body)));
    }
  }

  Block written(const Block &Body) {
    Block Result;
    into(Result, [&] { block(Body); });
    return Result;
  }

  void declare(const Stmt *S) {
    if (!Code.InMemory.contains(S->Variable))
      return Values.declare(S->Variable, S->Value);
    add(B.decl(S->Variable, S->Value ? Values.scalar(S->Value) : nullptr));
  }

  void effects(Expr *E) {
    if (E && E->Operator == Op::Comma)
      llvm::for_each(E->Operands, [&](Expr *Part) { effects(Part); });
    else if (E)
      Values.perform(E);
  }

  void jump(const Stmt *S) {
    // Beside sync points threads return by flags, so this one fails the launch.
    if (S->is(StmtKind::Return) && Code.HadSyncPoints)
      return add(B.returning());
    const Destination &To = Destinations.at({Known.targetOf(S), S->Kind});
    if (!To.Leaves || (!Known.of(S) && !S->is(StmtKind::Goto)))
      return add(goTo(To.Label));
    if (To.Waiting)
      add(B.eval(B.assign(B.ref(To.Waiting), mask(), Op::Or)));
    for (Region &Left : llvm::drop_begin(Regions, *To.Leaves)) {
      add(B.eval(B.assign(B.ref(Left.Mask), B.unary(Op::Complement, mask()),
                          Op::And)));
      ++Left.Losses;
    }
    add(goTo(Regions.back().Exit));
  }

  bool isTrifle(const Block &Arm) const {
    unsigned Size = 0;
    walkExprs(Arm, [&](const Expr *E) {
      std::optional<VectorForm> Form = vectorFormOf(E);
      Size += Form ? Form->Cost : 1;
    });
    return Size <= MaxUnskippedSize && llvm::all_of(Arm, [&](const Stmt *S) {
             if (S->Variable)
               return !S->Value || isHarmless(S->Value);
             return S->is(StmtKind::Expr) && S->Value->isStore() &&
                    Code.registerOf(S->Value->operand()) &&
                    llvm::all_of(S->Value->Operands,
                                 [](const Expr *E) { return isHarmless(E); });
           });
  }

  void arm(const Block &Body, Var *Lanes) {
    Block Result;
    into(Result, [&] {
      enter(Lanes, newLabel("end"));
      block(Body);
      leave();
    });
    add(isTrifle(Body) ? B.stmt(StmtKind::Block, nullptr, Result)
                       : B.ifThen(B.ref(Lanes), Result));
  }

  void branch(const Stmt *S) {
    if (Known.shapeOf(S->Value).isUniform()) {
      Expr *Test = Values.scalar(S->Value);
      Block Then = written(S->Body);
      return add(B.ifThen(Test, Then, written(S->Else)));
    }
    Var *Then =
        newMask("in_if", B.binary(Op::And, Values.lanes(S->Value), mask()));
    Var *Else =
        S->Else.empty()
            ? nullptr
            : newMask("in_else", B.binary(Op::Xor, mask(), B.ref(Then)));
    arm(S->Body, Then);
    if (Else)
      arm(S->Else, Else);
  }

  void test(const Stmt *Loop) {
    if (!Loop->Value || integerValue(Loop->Value).value_or(0))
      return;
    if (Known.shapeOf(Loop->Value).isUniform())
      return add(
          B.ifThen(B.negate(Values.scalar(Loop->Value)),
                   {goTo(Destinations.at({Loop, StmtKind::Break}).Label)}));
    add(B.eval(B.assign(mask(), Values.lanes(Loop->Value), Op::And)));
    skipIfIdle();
  }

  void round(const Stmt *Loop) {
    Destination Next = {newLabel("next")};
    unsigned Before = losses();
    if (Awaited.contains({Loop, StmtKind::Continue}))
      Next.Leaves = enter(newMask("in_round", mask()), Next.Label);
    Destinations[{Loop, StmtKind::Continue}] = Next;
    add(B.stmt(StmtKind::Block, nullptr, written(Loop->Body)));
    Next.Leaves ? leave() : place(Next.Label);
    if (Next.Leaves && losses() != Before)
      skipIfIdle();
  }

  void loop(const Stmt *S) {
    Stmt *Scope = B.stmt(StmtKind::Block), *Rounds = B.stmt(StmtKind::For);
    Rounds->Text = S->Text;
    into(Scope->Body, [&] {
      block(S->Init);
      Destination End = {newLabel("done")};
      if (Known.of(S))
        End.Leaves = enter(newMask("in_loop", mask()), End.Label);
      Destinations[{S, StmtKind::Break}] = End;
      into(Rounds->Body, [&] {
        if (!S->is(StmtKind::DoWhile))
          test(S);
        round(S);
        effects(S->Step);
        if (S->is(StmtKind::DoWhile))
          test(S);
      });
      add(Rounds);
      End.Leaves ? leave() : place(End.Label);
    });
    add(Scope);
  }

  /// Finds those that one stretch declares and another uses.
  void findLastingVariables(Block &Declarations) {
    llvm::DenseMap<const Var *, const Stmt *> Origins;
    walkStmts(Code.Kernel->Body, [&](const Stmt *Stretch) {
      if (!Code.Stretches.contains(Stretch))
        return;
      walkExprs(Stretch->Body, [&](const Expr *E) {
        if (!E->Variable || !Origins.contains(E->Variable))
          return;
        Fetched[Stretch].insert(E->Variable);
        if (Lasting.insert(E->Variable).second)
          Values.keepForEachGang(E->Variable, Declarations);
      });
      for (const Stmt *S : Stretch->Body)
        if (S->Variable)
          Origins[S->Variable] = Stretch;
    });
  }

  void stretch(const Stmt *S) {
    auto Gang = [&] { return B.ref(Code.Gang); };
    auto Dim = [&](unsigned Axis) {
      return B.geometry(Geometry::BlockDim, Axis);
    };
    const Type *Ty = Code.Gang->Ty;
    Stmt *Loop =
        B.stmt(StmtKind::For, B.binary(Op::Lt, B.member(Gang(), 2), Dim(2)));
    Loop->Init = {B.store(Gang(), B.builtin("cuclid_first_gang", Ty, {}))};
    Loop->Step = B.assign(
        Gang(), B.builtin("cuclid_next_gang", Ty, {Gang(), Dim(0), Dim(1)}));
    into(Loop->Body, [&] {
      if (Var *Share = Code.Kernel->Share)
        add(B.ifThen(B.builtin("cuclid_is_anothers", B.M.boolType(),
                               {Gang(), B.ref(Share)}),
                     {B.stmt(StmtKind::Continue)}));
      Destination End = {newLabel("end")};
      End.Leaves =
          enter(newMask("active", B.builtin("cuclid_lanes_of_gang",
                                            B.M.uintType(), {Gang(), Dim(0)})),
                End.Label);
      Destinations[{nullptr, StmtKind::Return}] = End;
      for (const Var *V : Fetched[S])
        Values.fetch(V);
      block(S->Body);
      leave();
      VarSet Stored = storedVariables(S->Body);
      for (const Var *V : Fetched[S])
        if (Stored.contains(V))
          Values.putBack(V);
      for (const Stmt *Part : S->Body)
        if (Lasting.contains(Part->Variable))
          Values.putBack(Part->Variable);
    });
    add(Loop);
  }

  GangCode &Code;
  Shapes &Known;
  VectorWriter Values;
  Builder &B;

  /// The destinations that lanes may reach at different times.
  std::set<Way> Awaited;
  std::map<Way, Destination> Destinations;
  std::vector<Region> Regions;
  llvm::StringMap<unsigned> Uses;
  unsigned Labels = 0;
  VarSet Lasting;
  std::map<const Stmt *, llvm::SetVector<const Var *>> Fetched;
};

} // namespace

uint64_t writeVectors(ir::Module &M, GangCode &Code, Shapes &Known) {
  return ControlWriter(M, Code, Known).run();
}

} // namespace cuclid
