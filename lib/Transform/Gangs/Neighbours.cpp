// Neighbouring members of a record move together: with one access for each lane
// if the records lie anywhere, and as whole vectors if they are consecutive.
#include "Transform/Gangs/Writer.h"

namespace cuclid {
using namespace ir;
namespace {

constexpr int64_t WordBytes = 4;

bool isSame(const Expr *A, const Expr *B) {
  return std::tie(A->Kind, A->Operator, A->Ty, A->Bits, A->Variable, A->Named,
                  A->Primitive) == std::tie(B->Kind, B->Operator, B->Ty,
                                            B->Bits, B->Variable, B->Named,
                                            B->Primitive) &&
         A->Text == B->Text && llvm::equal(A->Operands, B->Operands, isSame);
}

/// A statement that copies a member of four bytes to a variable, or that stores
/// a harmless value in one.
struct WordMove {
  Expr *Place = nullptr;
  const Var *To = nullptr; ///< Null for a store.
  const Expr *Object = nullptr;
  uint64_t Offset = 0;
};

WordMove asWordMove(const Stmt *S, const GangCode &Code) {
  WordMove Move = {S->Variable ? S->Value : nullptr, S->Variable};
  if (S->is(StmtKind::Expr) && S->Value->isStore()) {
    Expr *Place = S->Value->operand(), *Value = S->Value->operand(1);
    if (const Var *To = Code.registerOf(Place))
      Move = {Value, To};
    else if (isHarmless(Value) && isHarmlessAddress(Place))
      Move = {Place};
  }
  const Expr *Place = Move.Place;
  if (!Place || !Place->is(ExprKind::Member) || !Place->isPlace() ||
      !Place->Ty->isArithmetic() || Place->Ty->size() != WordBytes)
    return {};
  for (; Place->is(ExprKind::Member); Place = Place->operand())
    Move.Offset += Place->field().Offset;
  Move.Object = Place;
  return Move;
}

} // namespace

Neighbours findNeighbours(llvm::ArrayRef<Stmt *> Next, const GangCode &Code,
                          Shapes &Known) {
  const WordMove First = asWordMove(Next.front(), Code);
  if (!First.Place)
    return {};
  Neighbours Found = {.How = trafficOf(First.Place, Known),
                      .Stores = !First.To};
  for (const Stmt *S : Next.take_front(4)) {
    const WordMove Move = asWordMove(S, Code);
    if (!Move.Place || !Move.To != Found.Stores ||
        Move.Offset != First.Offset + (WordBytes * Found.Places.size()) ||
        !isSame(Move.Object, First.Object) ||
        (Move.To && contains(First.Object, [&](const Expr *E) {
           return E->Variable == Move.To;
         })))
      break;
    Found.Places.push_back(Move.Place);
  }
  const auto Count = static_cast<int64_t>(Found.Places.size());
  bool AreRows = Found.How == Traffic::Strided && Count != 3 &&
                 Known.addressOf(First.Place).Stride == Count * WordBytes &&
                 accessOf(First.Place).In == Space::Global;
  bool AreGathered = Found.How == Traffic::Scattered && !Found.Stores;
  return Count > 1 && (AreRows || AreGathered) ? Found : Neighbours();
}

void VectorWriter::moveAhead(llvm::ArrayRef<Stmt *> Next) {
  const auto [Places, How, Stores] = findNeighbours(Next, Code, Known);
  if (Places.empty() || Moved.contains(Places.front()))
    return;
  Var *Words = B.variable("words", B.M.arrayOf(vectorOf(B.M.uintType()), 4));
  Out->push_back(B.decl(Words));
  for (auto [I, Place] : llvm::enumerate(Places)) {
    Expr *Word = Moved[Place] =
        B.index(B.ref(Words), B.number(static_cast<int64_t>(I)));
    if (Stores) {
      Expr *Bits = toCells(lanes(Next[I]->Value->operand(1)), Place->Ty);
      Out->push_back(B.store(Word, Bits));
    }
  }
  bool AreRows = How == Traffic::Strided;
  Expr *Where =
      AreRows ? scalar(B.addressOf(Places.front())) : addresses(Places.front());
  Out->push_back(B.eval(
      B.builtin(llvm::formatv("cuclid_{0}_{1}{2}", Stores ? "store" : "load",
                              AreRows ? "rows" : "words", Places.size())
                    .str(),
                B.M.voidType(), {Where, mask(), B.decay(B.ref(Words))},
                Builtin::Effects)));
}

} // namespace cuclid
