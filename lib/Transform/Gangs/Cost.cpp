// Weighs vectors against loops over threads. Costs are for 32 threads, in
// additions of vectors.
#include "Analysis/SyncPoints.h"
#include "Transform/Gangs/Forms.h"
#include "Transform/Gangs/Steps.h"
#include <cmath>

namespace cuclid {
using namespace ir;
namespace {

constexpr double ScalarOperation = 8, ScalarAccess = 16;
/// What a call costs beyond the same in a loop, where nothing is unpacked.
constexpr double TakingTurns = 8;
/// By Traffic.
constexpr double VectorAccess[] = {1, 2, 10, 6, 45, 70};
/// For a loop that does not say how often it runs.
constexpr int64_t UsualRounds = 16;
/// In operations. Beyond these, drivers take seconds over a kernel, or over one
/// unrolled loop.
constexpr double MaxSize = 4000, MaxUnrolledSize = 600;
/// By a gang's width, the most that its vectors may cost beside loops. Loops
/// also gain from idle threads, which we cannot count.
constexpr std::pair<unsigned, double> BreakEven[] = {
    {8, 0.2}, {16, 0.4}, {32, 0.6}};

struct Cost {
  double Vectors = 0, Loops = 0, Size = 0;

  Cost &operator+=(const Cost &More) {
    Vectors += More.Vectors;
    Loops += More.Loops;
    Size += More.Size;
    return *this;
  }
};

/// For `for (i = 0; i < 8; i = i + 2)` and its like.
std::optional<int64_t> countRounds(const Stmt *Loop) {
  if (Loop->Init.empty() || !Loop->Init.back()->Value || !Loop->Step ||
      !Loop->Step->isStore() || !Loop->Value ||
      !isComparison(Loop->Value->Operator))
    return std::nullopt;
  const Expr *Next = ignoreImplicit(Loop->Step->operand(1));
  std::optional<int64_t> From = integerValue(Loop->Init.back()->Value),
                         To = integerValue(Loop->Value->operand(1));
  if (!From || !To || !Next->is(ExprKind::Binary))
    return std::nullopt;
  double Span = std::abs(static_cast<double>(*To) - *From) + 1;
  double By =
      std::abs(static_cast<double>(integerValue(Next->operand(1)).value_or(0)));
  if (Next->Operator != Op::Add && Next->Operator != Op::Sub)
    return std::ceil(std::log2(Span));
  if (By == 0)
    return std::nullopt;
  return std::min(std::ceil((Span - 1) / By), 1e6);
}

class Scales {
public:
  Scales(const GangCode &Code, Shapes &Known)
      : Code(Code), Known(Known), Stored(storedVariables(Code.Kernel->Body)) {}

  Cost of(const Block &Body) {
    Cost Total;
    for (auto [I, S] : llvm::enumerate(Body)) {
      const auto Places =
          findNeighbours(llvm::ArrayRef(Body).drop_front(I), Code, Known)
              .Places;
      if (!Places.empty() && !Shared.contains(Places.front()))
        Shared.insert_range(llvm::drop_begin(Places));
      Total += of(S);
    }
    return Total;
  }

private:
  Cost of(Stmt *S) {
    if (S->Variable && S->Value && !Stored.contains(S->Variable) &&
        isClustered(S->Value))
      Clustered.insert(S->Variable);
    Cost Start = of(S->Init);
    Depth += S->isLoop();
    Cost Own = of(S->Body);
    Depth -= S->isLoop();
    Own += of(S->Else);
    Own += of(S->Value);
    Own += of(S->Step);
    if (!S->isLoop())
      return Own;
    // In step, only one lane wins each round of a compare-and-swap.
    if (contains(S, isCompareAndSwap))
      Own.Vectors *= WarpSize;
    std::optional<int64_t> Rounds = countRounds(S);
    unroll(S, Rounds, Own);
    if (Rounds && fillsVectorsAlone(S))
      Own.Loops /= std::clamp<int64_t>(*Rounds, 1, 8);
    Own.Vectors *= Rounds.value_or(UsualRounds);
    Own.Loops *= Rounds.value_or(UsualRounds);
    return Own += Start;
  }

  static void unroll(Stmt *Loop, std::optional<int64_t> Rounds, Cost &Round) {
    llvm::StringRef Count = Loop->Text;
    if (!Count.consume_front("unroll"))
      return;
    int64_t Copies = Rounds.value_or(0);
    Count.trim().getAsInteger(10, Copies);
    if (Copies && Copies * Round.Size <= MaxUnrolledSize)
      Round.Size *= Copies;
    else
      Loop->Text.clear();
  }

  /// Does one thread go along its own array here, as drivers can vectorise?
  bool fillsVectorsAlone(const Stmt *Loop) const {
    const Var *Counter = storedVariable(Loop->Step);
    return llvm::all_of(Loop->Body, [&](const Stmt *S) {
      return S->is(StmtKind::Expr) && S->Value->isStore() &&
             S->Value->operand()->is(ExprKind::Index) &&
             Code.registerOf(S->Value->operand()) &&
             ignoreImplicit(S->Value->operand()->operand(1))->Variable ==
                 Counter;
    });
  }

  /// Are most gangs likely to have one value, or consecutive ones, as after
  /// `min(i, n)` or `i / n`? Then a gather is a single load.
  bool isClustered(const Expr *E) {
    const Shape Own = E->Ty->isArray() ? Known.addressOf(E) : Known.shapeOf(E);
    if (Own.Kind != Shape::Varying)
      return std::abs(Own.Stride) <= (E->Ty->isPointer() ? stepOf(E->Ty) : 1);
    if (E->isPlace())
      return Clustered.contains(E->Variable);
    // A product spreads lanes out, and a small number cuts a gang in pieces.
    bool Spreads = E->Operator == Op::Mul || E->Operator == Op::Shl;
    bool Cuts = E->Operator == Op::Div || E->Operator == Op::Rem ||
                E->Operator == Op::And || E->Operator == Op::Shr;
    if ((Spreads ||
         (Cuts && integerValue(E->operand(1)).value_or(WarpSize) < WarpSize)) &&
        llvm::any_of(E->Operands,
                     [&](const Expr *A) { return Known.shapeOf(A).Stride; }))
      return false;
    return !hasEffects(E) && llvm::all_of(E->Operands, [&](const Expr *A) {
      return isClustered(A);
    });
  }

  Cost ofPlace(const Expr *Place, bool IsReached = true) {
    if (Shared.contains(Place))
      return {VectorAccess[static_cast<size_t>(Traffic::Likely)],
              ScalarAccess / 2};
    Cost Total;
    bool IsIndexed = false;
    for (const Expr *Part = Place; !Part->Operands.empty();
         Part = Part->operand()) {
      if (Part->is(ExprKind::Index)) {
        Total += of(Part->operand(1));
        IsIndexed |= !Known.shapeOf(Part->operand(1)).isUniform();
      }
      if (Part->operand()->Ty->isPointer()) {
        Total += of(Part->operand());
        break;
      }
    }
    // In a loop over threads, compilers hoist most of an address's arithmetic.
    Total.Loops /= 4;
    if (!IsReached || (Code.registerOf(Place) && !IsIndexed))
      return Total;
    Traffic How =
        Code.registerOf(Place) ? Traffic::Scattered : trafficOf(Place, Known);
    if (How == Traffic::OneCell && Place->Variable)
      return Total;
    Cost Own = {VectorAccess[static_cast<size_t>(How)], ScalarAccess,
                How == Traffic::OneCell ? 1.0 : 4.0};
    if (How == Traffic::Scattered && Place->is(ExprKind::Index) &&
        llvm::all_of(Place->Operands,
                     [&](const Expr *E) { return isClustered(E); }))
      Own.Vectors /= 3;
    // One thread alone goes far in each round of such a loop, past the caches.
    if (How == Traffic::Consecutive && Depth &&
        accessOf(Place).In == Space::Global)
      Own.Loops *= 2;
    return Total += Own;
  }

  Cost of(const Expr *E) {
    if (!E || E->Operands.empty())
      return {};
    if (E->isPlace())
      return ofPlace(E);
    if (E->is(ExprKind::AddressOf) || E->is(ExprKind::Decay))
      return ofPlace(E->operand(), /*IsReached=*/false);
    Cost Total;
    for (const Expr *Operand : E->Operands)
      Total += of(Operand);
    if (E->is(ExprKind::Cast) || E->isStore())
      return Total;
    if (Known.shapeOf(E).isLinear())
      return Total += {0.5, ScalarOperation, 0.25};
    if (isJointAddition(E, Known))
      return Total += {0, 4 * ScalarAccess, 4};
    if (isLaneByLane(E))
      return Total += {TakingTurns, 0, 6};
    std::optional<VectorForm> Form = vectorFormOf(E);
    double Own = Form ? Form->Cost : 1;
    return Total += {Own, Own * ScalarOperation, std::min(Own, 4.0)};
  }

  const GangCode &Code;
  Shapes &Known;
  const VarSet Stored;
  VarSet Clustered;
  /// Of the loops around the code in hand.
  unsigned Depth = 0;
  /// The places that are loaded along with a neighbour.
  llvm::DenseSet<const Expr *> Shared;
};

} // namespace

Weighing weighGangs(const GangCode &Code, Shapes &Known) {
  if (llvm::StringRef Objection = objectToGangs(Code, Known);
      !Objection.empty())
    return {Objection};
  Cost Total = Scales(Code, Known).of(Code.Kernel->Body);
  if (Total.Size > MaxSize)
    return {"its vectors would take long to compile"};
  for (auto [Lanes, Share] : BreakEven)
    if (Total.Vectors <= Share * Total.Loops)
      return {.LeastLanes = Lanes};
  return {.LeastLanes = 2 * WarpSize};
}

} // namespace cuclid
