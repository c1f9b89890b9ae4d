// Neighbouring members of records that lie anywhere are loaded together, with
// one access for each lane.
#include "Transform/Gangs/Writer.h"

namespace cuclid {
using namespace ir;
namespace {

bool isSame(const Expr *A, const Expr *B) {
  return std::tie(A->Kind, A->Operator, A->Ty, A->Bits, A->Variable, A->Named,
                  A->Primitive) == std::tie(B->Kind, B->Operator, B->Ty,
                                            B->Bits, B->Variable, B->Named,
                                            B->Primitive) &&
         A->Text == B->Text && llvm::equal(A->Operands, B->Operands, isSame);
}

/// A statement that copies a member of four bytes to a variable.
struct WordCopy {
  const Var *To = nullptr;
  Expr *From = nullptr;
  const Expr *Object = nullptr;
  uint64_t Offset = 0;
};

WordCopy asWordCopy(const Stmt *S, const GangCode &Code) {
  WordCopy Copy = {S->Variable, S->Value};
  if (S->is(StmtKind::Expr) && S->Value->isStore())
    Copy = {Code.registerOf(S->Value->operand()), S->Value->operand(1)};
  if (!Copy.To || !Copy.From || !Copy.From->is(ExprKind::Member) ||
      !Copy.From->isPlace() || !Copy.From->Ty->isArithmetic() ||
      Copy.From->Ty->size() != 4)
    return {};
  for (Copy.Object = Copy.From; Copy.Object->is(ExprKind::Member);
       Copy.Object = Copy.Object->operand())
    Copy.Offset += Copy.Object->field().Offset;
  return Copy;
}

} // namespace

llvm::SmallVector<Expr *, 4> findNeighbours(llvm::ArrayRef<Stmt *> Next,
                                            const GangCode &Code,
                                            Shapes &Known) {
  llvm::SmallVector<Expr *, 4> Places;
  const WordCopy First = asWordCopy(Next.front(), Code);
  if (!First.To || trafficOf(First.From, Known) != Traffic::Scattered)
    return {};
  for (const Stmt *S : Next.take_front(4)) {
    const WordCopy Copy = asWordCopy(S, Code);
    if (!Copy.To || Copy.Offset != First.Offset + (4 * Places.size()) ||
        !isSame(Copy.Object, First.Object) ||
        contains(First.Object,
                 [&](const Expr *E) { return E->Variable == Copy.To; }))
      break;
    Places.push_back(Copy.From);
  }
  Places.truncate(Places.size() > 1 ? Places.size() : 0);
  return Places;
}

void VectorWriter::loadAhead(llvm::ArrayRef<Stmt *> Next) {
  const auto Places = findNeighbours(Next, Code, Known);
  if (Places.empty() || Loaded.contains(Places.front()))
    return;
  Var *Words = B.variable("words", B.M.arrayOf(vectorOf(B.M.uintType()), 4));
  Expr *Load = B.builtin(
      "cuclid_load_words" + std::to_string(Places.size()), B.M.voidType(),
      {addresses(Places.front()), mask(), B.decay(B.ref(Words))},
      Builtin::Effects);
  llvm::append_values(*Out, B.decl(Words), B.eval(Load));
  for (auto [I, Place] : llvm::enumerate(Places))
    Loaded[Place] = B.index(B.ref(Words), B.number(static_cast<int64_t>(I)));
}

} // namespace cuclid
