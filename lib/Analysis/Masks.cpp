#include "Analysis/Masks.h"

namespace cuclid {
using namespace ir;

const Expr *maskOf(const Stmt *S) {
  const SyncPoint *Row = S->Value ? syncPointOf(S->Value) : nullptr;
  return Row && Row->Meets == SyncPoint::Mask ? S->Value->operand() : nullptr;
}

static std::optional<uint32_t> constantMask(const Stmt *S) {
  return maskOf(S) ? integerValue(maskOf(S)) : std::nullopt;
}

bool stopsWholeWarp(const Stmt *S) {
  return S->Value && (isBlockSync(S->Value) || constantMask(S) == UINT32_MAX);
}

/// The operands of \p Mask that each have all of its lanes. Records are
/// cooperative groups, and stand for their lanes.
static llvm::ArrayRef<Expr *> supersets(const Expr *Mask) {
  if (isSync(Mask, SyncId::BallotSync) || isSync(Mask, SyncId::MatchAny))
    return llvm::ArrayRef(Mask->Operands).take_front();
  bool Narrows =
      Mask->Operator == Op::And || (Mask->Callee && Mask->Callee->IsLibrary) ||
      llvm::is_contained({ExprKind::Cast, ExprKind::Member, ExprKind::Index,
                          ExprKind::AddressOf, ExprKind::Deref, ExprKind::Init},
                         Mask->Kind);
  return llvm::ArrayRef(Mask->Operands).take_front(Narrows ? SIZE_MAX : 0);
}

Masks::Masks(Function &Kernel, const Escapes &Escaping)
    : Kernel(Kernel), Escaping(Escaping) {
  number(Kernel.Body, nullptr);
}

void Masks::number(const Block &Body, const Stmt *Parent) {
  for (Stmt *S : Body) {
    size_t Position = Places.size() + 1;
    Places[S] = {Position, Parent};
    auto Note = [&](const Expr *E) {
      if (isSync(E, SyncId::ActiveMask) || isSync(E, SyncId::Ballot))
        Votes[E] = Position;
      if (const Var *V = storedVariable(E))
        Stores[V].push_back(
            {Position, E->Operator == Op::None ? E->operand(1) : E});
      for (const Expr *Arg : E->Operands)
        if (Arg->is(ExprKind::AddressOf) && !Arg->Ty->Via.Const &&
            Arg->Ty->Element->isInt())
          Stores[rootVariable(Arg->operand())].push_back({Position, E});
    };
    walkExprs(S->Value, Note);
    walkExprs(S->Step, Note);
    if (S->Variable && S->Value)
      Stores[S->Variable].push_back({Position, S->Value});
    for (const Block *Inner : {&S->Init, &S->Body, &S->Else})
      number(*Inner, S);
  }
}

bool Masks::encloses(const Stmt *Outer, const Stmt *S) const {
  while (S && S != Outer)
    S = Places.at(S).Parent;
  return S;
}

const Masks::Store *Masks::lastStore(const Var *V, size_t Before) const {
  auto Found = V ? Stores.find(V) : Stores.end();
  if (Found == Stores.end())
    return nullptr;
  const Store *Next = llvm::partition_point(
      Found->second, [&](const Store &Each) { return Each.Position < Before; });
  return Next == Found->second.begin() ? nullptr : Next - 1;
}

/// Looks through conversions, and variables that are only ever a copy.
const Expr *Masks::original(const Expr *E) const {
  for (size_t At = SIZE_MAX;;) {
    E = ignoreImplicit(E);
    const Store *Only = lastStore(E->Variable, At);
    if (!Only || Stores.at(E->Variable).size() > 1 ||
        !rootVariable(ignoreImplicit(Only->Value)))
      return E;
    E = Only->Value;
    At = Only->Position;
  }
}

bool Masks::areAlike(const Expr *A, const Expr *B) const {
  A = original(A);
  B = original(B);
  auto Head = [](const Expr *E) {
    return std::tie(E->Kind, E->Operator, E->Bits, E->Variable, E->Named,
                    E->Callee, E->Primitive);
  };
  return A == B || (Head(A) == Head(B) && !hasEffects(A) &&
                    llvm::equal(A->Operands, B->Operands,
                                [&](const Expr *X, const Expr *Y) {
                                  return areAlike(X, Y);
                                }));
}

bool Masks::mayPair(const Stmt *Site, const Stmt *Other) const {
  if (syncPointOf(Site->Value) != syncPointOf(Other->Value))
    return false;
  if (constantMask(Site) && constantMask(Other))
    return constantMask(Site) == constantMask(Other);
  auto IsOpposite = [&](const Expr *A, const Expr *B) {
    return A->Operator == Op::Complement && areAlike(A->operand(), B);
  };
  return !IsOpposite(maskOf(Site), maskOf(Other)) &&
         !IsOpposite(maskOf(Other), maskOf(Site));
}

/// The position of a vote among those present that has all the lanes of
/// \p Mask, or 0.
size_t Masks::takenAt(const Expr *Mask) {
  size_t Latest = Votes.lookup(Mask);
  for (const Expr *Part : supersets(Mask))
    Latest = std::max(Latest, takenAt(Part));
  const Var *V = Mask->Variable;
  if (!V || !Stores.contains(V))
    return Latest;
  // What a variable gets from itself changes nothing.
  bool IsGroup = !V->Ty->isInt();
  size_t Position = IsGroup ? 0 : SIZE_MAX;
  if (auto [Known, IsNew] = Taken.try_emplace(V, Position); !IsNew)
    return Known->second;
  for (const Store &Each : Stores.at(V)) {
    size_t Here = takenAt(Each.Value);
    Position = IsGroup ? std::max(Position, Here) : std::min(Position, Here);
  }
  return Taken[V] = Position;
}

bool Masks::isTakenAfter(const Stmt *Site, const Stmt *Parting) {
  // A site before the parting is reached in a later round of a loop.
  const Stmt *Since = Parting;
  if (positionOf(Site) < positionOf(Parting))
    while (Since && !(Since->isLoop() && encloses(Since, Site)))
      Since = Places.at(Since).Parent;
  size_t Position = takenAt(maskOf(Site));
  return Since && Position != SIZE_MAX && Position >= positionOf(Since);
}

/// What the condition \p E, or its opposite, tests at that position.
const Expr *Masks::positiveTest(const Expr *E, size_t At) const {
  E = ignoreImplicit(E);
  if (E->Operator == Op::Not)
    return positiveTest(E->operand(), At);
  const Store *Last = lastStore(E->Variable, At);
  return Last ? positiveTest(Last->Value, Last->Position) : E;
}

/// Do the lanes of \p Mask, as it stands at that position, agree at \p Branch?
bool Masks::isVoteOn(const Expr *Mask, size_t At, const Stmt *Branch) const {
  if (const Store *Last = lastStore(Mask->Variable, At))
    return isVoteOn(Last->Value, Last->Position, Branch);
  if (Mask->Operator == Op::Complement)
    return isVoteOn(Mask->operand(), At, Branch);
  if (isSync(Mask, SyncId::BallotSync) || isSync(Mask, SyncId::Ballot)) {
    auto Family = [](Op O) {
      return O == Op::Ge   ? Op::Lt
             : O == Op::Le ? Op::Gt
             : O == Op::Ne ? Op::Eq
                           : O;
    };
    const Expr *A = positiveTest(Mask->Operands.back(), At),
               *B = positiveTest(Branch->Value, positionOf(Branch));
    if (isComparison(A->Operator) && Family(A->Operator) == Family(B->Operator)
            ? areAlike(A->operand(), B->operand()) &&
                  areAlike(A->operand(1), B->operand(1))
            : areAlike(A, B))
      return true;
  }
  return llvm::any_of(supersets(Mask), [&](const Expr *Part) {
    return isVoteOn(Part, At, Branch);
  });
}

bool Masks::isVotedFor(const Stmt *Site, const Stmt *Parting) {
  if (isTakenAfter(Site, Parting))
    return true;
  // In a later round, a mask is made from what the last one left.
  size_t At = std::max(positionOf(Site), positionOf(Parting));
  const Expr *Mask = maskOf(Site);
  auto IsAgreed = [&](const Stmt *S) {
    return !S->Value || !valuesFor({}).of(S->Value) ||
           (!S->is(StmtKind::Switch) &&
            (isVoteOn(Mask, At, S) ||
             (At > positionOf(Site) && isVoteOn(original(Mask), At, S))));
  };
  if (!isJump(Parting))
    return IsAgreed(Parting);
  for (const Stmt *S = Places.at(Parting).Parent; S && !encloses(S, Site);
       S = Places.at(S).Parent)
    if (!IsAgreed(S))
      return false;
  return true;
}

Uniformity &Masks::valuesFor(const Grouping &Lanes) {
  auto [Entry, IsNew] =
      Values.try_emplace(Lanes, &Kernel, Escaping, Races::Ignored, Lanes);
  if (IsNew)
    Entry->second.solve();
  return Entry->second;
}

/// The size of the smallest tile that holds the lanes of the mask.
unsigned Masks::tileOf(const Stmt *Site) {
  if (std::optional<uint32_t> Lanes = constantMask(Site); Lanes && *Lanes) {
    unsigned First = std::countr_zero(*Lanes),
             Last = std::bit_width(*Lanes) - 1;
    return 1U << std::bit_width(First ^ Last);
  }
  if (valuesFor({}).of(maskOf(Site)).Differs == Level::Lane)
    for (unsigned Width = WarpSize / 2; Width > 1; Width /= 2)
      if (valuesFor({Width}).of(maskOf(Site)).Differs <= Level::Warp)
        return Width;
  return WarpSize;
}

unsigned Masks::agreeAt(const Stmt *Site, const Stmt *Parting) {
  auto AgreeIn = [&](const Grouping &Lanes) {
    return valuesFor(Lanes).of(Parting).Differs <= Level::Warp;
  };
  // The lanes of a mask all give the same one.
  const Var *Shared = rootVariable(original(maskOf(Site)));
  if (AgreeIn({.TrustsRows = false, .Shared = Shared}))
    return 1;
  unsigned Width = tileOf(Site);
  return Width == 1 || AgreeIn({.Width = Width, .Shared = Shared}) ? Width : 0;
}

} // namespace cuclid
