#include "Analysis/Rehearsal.h"
#include "Analysis/CallGraph.h"
#include "Analysis/LaneValues.h"
#include "Analysis/Locals.h"
#include "llvm/Support/SaveAndRestore.h"
#include <numeric>

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

constexpr unsigned MaxSteps = 20'000, MaxStepsWithoutShared = 4'000,
                   MaxRounds = 10, GuessedRounds = 2;
constexpr int64_t GuessedBlock = 256;

bool isIn(const Expr *E, Space Memory) {
  return E->isPlace() && !E->Ty->isArray() && accessOf(E).In == Memory;
}
bool isShared(const Expr *E) { return isIn(E, Space::Local); }
bool isGlobal(const Expr *E) { return isIn(E, Space::Global); }

bool storesShared(const Expr *E) {
  return E->isStore() && isShared(E->operand());
}

/// `s[order[t]] = s[t]`, or the other way round, needs no indices to be known.
bool permutesInPlace(const Expr *E) {
  if (!storesShared(E) || !E->is(ExprKind::Assign) || E->Operator != Op::None ||
      !isShared(E->operand(1)))
    return false;
  auto IsLookedUp = [](const Expr *Place) {
    return Place->is(ExprKind::Index) &&
           ignoreImplicit(Place->operand(1))->is(ExprKind::Index);
  };
  const Var *Array = rootVariable(E->operand());
  return Array && Array == rootVariable(E->operand(1)) &&
         IsLookedUp(E->operand()) != IsLookedUp(E->operand(1));
}

class Rehearsal {
public:
  explicit Rehearsal(Function *Kernel) {
    // Lanes that a block's short row would not have must not take part.
    constexpr uint32_t ShortRow = 0xff;
    auto UsesRows = [](const Expr *E) {
      return E->is(ExprKind::Geometry) && E->axis() != 0 &&
             E->geometry() == Geometry::ThreadIdx;
    };
    if (functionsReaching(Kernel, UsesRows).contains(Kernel))
      Active = ShortRow;
    if (!functionsReaching(Kernel, storesShared).contains(Kernel))
      Steps = MaxSteps - MaxStepsWithoutShared;
    for (const Var *Param : Kernel->Params)
      if (Param->Ty->isPointer())
        Values[Param] = LaneValues::startOf(Param);
    run(Kernel->Body);
  }

  Exchanges Found;

private:
  struct Cell {
    uint32_t Readers = 0, Writers = 0;
    const Expr *Store = nullptr;
  };

  bool isOver() const { return Found.InShared || Steps > MaxSteps; }

  void run(const Block &Body) {
    for (const Stmt *S : Body)
      if (Active && !isOver())
        run(S);
  }

  void run(const Stmt *S) {
    switch (S->Kind) {
    case StmtKind::Decl:
    case StmtKind::Expr:
    case StmtKind::Return: {
      const LaneValues Value = S->Value ? value(S->Value) : LaneValues();
      if (S->Variable)
        Values[S->Variable] = Value;
      if (S->is(StmtKind::Return))
        Returned.update(Value, std::exchange(Active, 0));
      return;
    }
    case StmtKind::If: {
      const uint32_t Taken = decide(S->Value, !endsInJump(S->Body));
      const uint32_t Others = std::exchange(Active, Taken) & ~Taken;
      run(S->Body);
      const uint32_t Through = std::exchange(Active, Others);
      run(S->Else);
      Active |= Through;
      return;
    }
    case StmtKind::While:
    case StmtKind::DoWhile:
    case StmtKind::For:
      return loop(S);
    case StmtKind::Switch:
      Cells.clear();
      return forget(S);
    case StmtKind::Continue:
      Continuing |= std::exchange(Active, 0);
      return;
    case StmtKind::Break:
      Leaving |= std::exchange(Active, 0);
      return;
    case StmtKind::Goto:
      Steps += MaxSteps;
      return;
    default:
      return run(S->Body);
    }
  }

  void loop(const Stmt *S) {
    if (!contains(S, [](const Expr *E) {
          return E->Callee || E->isSyncPoint() || isShared(E) ||
                 (E->isStore() && isGlobal(E->operand()));
        }))
      return forget(S);
    SaveAndRestore<uint32_t> Left(Leaving, 0), Next(Continuing, 0);
    run(S->Init);
    for (unsigned Round = 0; Active && Round < MaxRounds; ++Round) {
      if (S->Value && (Round || !S->is(StmtKind::DoWhile))) {
        const uint32_t Staying = decide(S->Value, Round < GuessedRounds);
        Leaving |= std::exchange(Active, Staying) & ~Staying;
      }
      run(S->Body);
      Active |= std::exchange(Continuing, 0);
      if (S->Step && Active)
        value(S->Step);
    }
    if (Active)
      forget(S);
    Active |= Leaving;
  }

  void forget(const Stmt *S) {
    for (const Var *V : storedVariables({const_cast<Stmt *>(S)}))
      Values.erase(V);
  }

  /// The active lanes in which \p Condition holds, or is likely to.
  uint32_t decide(const Expr *Condition, bool Guess) {
    if (isLogical(Condition->Operator)) {
      const bool IsAnd = Condition->Operator == Op::LogicalAnd;
      const uint32_t First = decide(Condition->operand(), Guess);
      SaveAndRestore Rest(Active, IsAnd ? First : Active & ~First);
      return decide(Condition->operand(1), Guess) | (IsAnd ? 0 : First);
    }
    const LaneValues Value = value(Condition);
    Guess &= Condition->Operator != Op::Eq;
    return Active & (Value.nonZero() | (Guess ? ~Value.Known : 0));
  }

  LaneValues address(const Expr *Place) {
    if (Place->is(ExprKind::Var))
      return LaneValues::startOf(Place->Variable);
    if (Place->is(ExprKind::Deref))
      return value(Place->operand());
    if (Place->is(ExprKind::Member))
      return address(Place->operand())
          .movedBy(LaneValues::all(1), int64_t(Place->field().Offset));
    if (!Place->is(ExprKind::Index))
      return {};
    const Expr *Whole = Place->operand();
    const LaneValues Start =
        Whole->Ty->isArray() ? address(Whole) : value(Whole);
    return Start.movedBy(value(Place->operand(1)), int64_t(Place->Ty->size()));
  }

  /// The variable that is all that \p Place, at \p At, names.
  static const Var *scalarAt(const Expr *Place, const LaneValues &At) {
    return At.Base && !At.Base->isOfModule() && !At.Base->Ty->isAggregate() &&
                   similar(At.Base->Ty, Place->Ty)
               ? At.Base
               : nullptr;
  }

  void touch(const Expr *Place, const LaneValues &At, const Expr *Writes) {
    if (!At.Base || !(isShared(Place) || isGlobal(Place)))
      return;
    if (isGlobal(Place) && accessOf(Place).Volatile)
      return;
    if (accessOf(Place).Volatile)
      return Cells.clear();
    SmallDenseMap<int64_t, uint32_t, 2 * LaneValues::Count> ByOffset;
    for (unsigned I = 0; I < LaneValues::Count; ++I)
      if ((Active & At.Known) >> I & 1)
        ByOffset[At.Of[I]] |= 1U << I;
    for (auto [Offset, Lanes] : ByOffset) {
      Cell &C = Cells[{At.Base, Offset}];
      // Lanes that write one cell together are taken to write the same.
      const uint32_t Before = Writes ? C.Readers : C.Writers;
      if (Before && (Writes ? Before & ~Lanes : Lanes & ~Before)) {
        if (isShared(Place))
          Found.InShared = true;
        else if (!Writes)
          Found.GlobalStores.insert(C.Store);
      }
      C = Writes ? Cell{0, Lanes, Writes}
                 : Cell{C.Readers | Lanes, C.Writers, C.Store};
    }
  }

  LaneValues load(const Expr *Place, const LaneValues &At) {
    touch(Place, At, /*Writes=*/nullptr);
    return Values.lookup(scalarAt(Place, At));
  }

  LaneValues store(const Expr *E) {
    if (permutesInPlace(E) && !has_single_bit(Active))
      Found.InShared = true;
    const bool IsStep = E->is(ExprKind::Unary);
    LaneValues New = IsStep ? LaneValues::all(1) : value(E->operand(1)), Old;
    const LaneValues At = address(E->operand());
    if (E->Operator != Op::None) {
      const bool Adds = E->Operator == Op::PreInc || E->Operator == Op::PostInc;
      Old = load(E->operand(), At);
      New = combine(!IsStep ? E->Operator
                    : Adds  ? Op::Add
                            : Op::Sub,
                    E->Ty, Old, New)
                .as(E->Ty);
    }
    touch(E->operand(), At, /*Writes=*/E);
    if (const Var *V = scalarAt(E->operand(), At))
      Values[V].update(New, Active);
    return E->Operator >= Op::PostInc ? Old : New;
  }

  LaneValues call(const Expr *E, ArrayRef<LaneValues> Args) {
    for (auto [Param, Arg] : zip(E->Callee->Params, Args))
      Values[Param] = Arg;
    SaveAndRestore Lanes(Active);
    SaveAndRestore Result(Returned, LaneValues());
    run(E->Callee->Body);
    return Returned;
  }

  LaneValues builtin(const Expr *E, ArrayRef<LaneValues> Args) {
    static constexpr std::pair<StringRef, Op> Operators[] = {
        {"cuclid_shl_", Op::Shl},
        {"cuclid_shr_", Op::Shr},
        {"cuclid_mul24_", Op::Mul}};
    // Barriers and locks of the program's own are made of atomics.
    if (E->isSyncPoint() || E->Primitive->is(Builtin::Atomic))
      Cells.clear();
    for (auto [Prefix, Operator] : Operators)
      if (E->Primitive->Name.starts_with(Prefix))
        return combine(Operator, E->Ty, Args[0], Args[1]).as(E->Ty);
    return {};
  }

  static LaneValues geometry(const Expr *E) {
    LaneValues Value = LaneValues::all(E->geometry() >= Geometry::BlockDim);
    if (E->axis() == 0 && E->geometry() == Geometry::BlockDim)
      Value.Of.fill(GuessedBlock);
    if (E->axis() == 0 && E->geometry() == Geometry::ThreadIdx)
      std::iota(Value.Of.begin(), Value.Of.end(), 0);
    return E->geometry() == Geometry::GridDim ? LaneValues() : Value;
  }

  LaneValues choose(const Expr *E) {
    const uint32_t Taken = decide(E->operand(), true);
    SaveAndRestore Lanes(Active, Active & ~Taken);
    LaneValues Value = value(E->operand(2));
    Active = Taken;
    if (Taken)
      Value.update(value(E->operand(1)), Taken);
    return Value;
  }

  LaneValues value(const Expr *E) {
    ++Steps;
    if (!Active || isOver())
      return {};
    if (E->is(ExprKind::Literal) || E->is(ExprKind::Constant)) {
      const std::optional<int64_t> Number = integerValue(E);
      return Number ? LaneValues::all(*Number) : LaneValues();
    }
    if (E->isPlace())
      return load(E, address(E));
    if (E->isStore())
      return store(E);
    if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
      return address(E->operand());
    if (E->is(ExprKind::Conditional))
      return choose(E);
    SmallVector<LaneValues, 2> Operands;
    for (const Expr *Operand : E->Operands)
      Operands.push_back(value(Operand));
    switch (E->Kind) {
    case ExprKind::Geometry:
      return geometry(E);
    case ExprKind::Cast:
      return Operands[0].as(E->Ty);
    case ExprKind::Unary:
    case ExprKind::Binary:
      return E->Operator == Op::Comma
                 ? Operands[1]
                 : combine(E->Operator, E->operand()->Ty, Operands.front(),
                           Operands.back())
                       .as(E->Ty);
    case ExprKind::Call:
      return call(E, Operands);
    case ExprKind::Builtin:
      return builtin(E, Operands);
    default:
      return {};
    }
  }

  DenseMap<const Var *, LaneValues> Values;
  /// What has been done to memory since the last sync point.
  DenseMap<std::pair<const Var *, int64_t>, Cell> Cells;
  uint32_t Active = ~0U, Leaving = 0, Continuing = 0;
  LaneValues Returned;
  unsigned Steps = 0;
};

} // namespace

Exchanges unsyncedExchanges(Function *Kernel) {
  return Rehearsal(Kernel).Found;
}

} // namespace cuclid
