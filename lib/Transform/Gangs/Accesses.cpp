// Loads and stores, and the work that lanes do one after another.
#include "Transform/Gangs/Writer.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

static const Type *cellType(ir::Module &M, const Type *Ty) {
  return M.uintType(8 * Ty->size());
}

/// Helpers move unsigned numbers.
Expr *VectorWriter::toCells(Expr *Value, const Type *Ty) {
  return Ty->isBool() ? cast(Value, Ty, cellType(B.M, Ty))
                      : reinterpreted(Value, cellType(B.M, Ty));
}

Expr *VectorWriter::fromCells(Expr *Bits, const Type *Ty) {
  return Ty->isBool() ? cast(Bits, cellType(B.M, Ty), Ty)
                      : reinterpreted(Bits, Ty);
}

Expr *VectorWriter::moved(Expr *Addresses, Expr *Index, int64_t Size) {
  const Type *Word = B.M.uintType(64);
  Expr *Bytes = Known.shapeOf(Index).isUniform()
                    ? all(B.binary(Op::Mul, B.cast(scalar(Index), Word),
                                   B.number(Word, Size)))
                    : B.binary(Op::Mul, cast(lanes(Index), Index->Ty, Word),
                               all(B.number(Word, Size)));
  return B.binary(Op::Add, Addresses, Bytes);
}

Expr *VectorWriter::addresses(Expr *Place) {
  Expr *Address = B.addressOf(Place);
  if (Known.addressOf(Place).isLinear() || Place->is(ExprKind::Deref))
    return lanes(Address);
  Expr *Base = Place->operand();
  Expr *Start = Base->Ty->isPointer() ? lanes(Base) : addresses(Base);
  if (Place->is(ExprKind::Member))
    return moved(Start, B.number(static_cast<int64_t>(Place->field().Offset)),
                 1);
  return moved(Start, Place->operand(1),
               static_cast<int64_t>(Place->Ty->size()));
}

/// Calls a helper that stores \p Bits, or that loads if they are null.
static Expr *callMover(Builder &B, const llvm::Twine &Name, const Type *Cells,
                       std::vector<Expr *> Args, Expr *Bits) {
  if (Bits)
    Args.push_back(Bits);
  return B.builtin(((Bits ? "cuclid_store_" : "cuclid_load_") + Name).str(),
                   Bits ? B.M.voidType() : Cells, Args, Builtin::Effects);
}

Expr *VectorWriter::moveScattered(const Type *Ty, Expr *Addresses, Expr *Bits) {
  const Type *Cell = cellType(B.M, Ty);
  return callMover(B, "scattered_" + Cell->scalarName(), vectorOf(Cell),
                   {Addresses, mask()}, Bits);
}

Expr *VectorWriter::move(Expr *Place, Expr *Bits) {
  const Type *Cell = cellType(B.M, Place->Ty);
  auto Call = [&](const llvm::Twine &How, Expr *Where) {
    return callMover(B, How + "_" + Cell->scalarName(), vectorOf(Cell),
                     {Where, mask()}, Bits);
  };
  switch (trafficOf(Place, Known)) {
  case Traffic::Consecutive:
    return Call(spaceName(accessOf(Place).In), scalar(B.addressOf(Place)));
  case Traffic::Strided:
    return Call("every" +
                    llvm::Twine(Known.addressOf(Place).Stride / Cell->size()),
                asNumber(scalar(B.addressOf(Place))));
  case Traffic::Likely:
    return Call("likely", addresses(Place));
  default:
    return moveScattered(Place->Ty, addresses(Place), Bits);
  }
}

Expr *VectorWriter::load(Expr *Place) {
  if (Expr *Bits = Moved.lookup(Place))
    return fromCells(Bits, Place->Ty);
  if (trafficOf(Place, Known) == Traffic::LaneByLane)
    return laneByLane(Place);
  return fromCells(move(Place, nullptr), Place->Ty);
}

void VectorWriter::perform(Expr *E) {
  if (!E->isStore()) {
    // A fence is as good for all lanes as for one.
    bool IsOnce = E->Primitive && (E->Primitive->is(Builtin::Once) ||
                                   (E->Operands.empty() && E->Ty->isVoid()));
    if (IsOnce)
      Out->push_back(B.eval(scalar(E)));
    else
      laneByLane(E);
    return;
  }
  Expr *Place = E->operand(), *Value = E->operand(1);
  if (Code.registerOf(Place))
    return writeRegister(E);
  if (Moved.contains(Place))
    return;
  Traffic How = trafficOf(Place, Known);
  Expr *Store = nullptr;
  if (How == Traffic::OneCell && Known.shapeOf(Value).isUniform()) {
    Store = scalar(E);
  } else if (How == Traffic::OneCell && !Value->Ty->isAggregate()) {
    // The last lane to store wins.
    Var *Last = B.spill(B.builtin("cuclid_last_lane", B.M.uintType(), mask()),
                        *Out, "lane")
                    ->Variable;
    Store = operationInLane(E, Last);
  } else if (How == Traffic::OneCell || How == Traffic::LaneByLane) {
    laneByLane(E);
    return;
  } else {
    Store = move(Place, toCells(lanes(Value), Place->Ty));
  }
  Out->push_back(B.eval(Store));
}

Expr *VectorWriter::element(Var *Vector, Expr *Lane) {
  Type Scalar = *Vector->Ty;
  Scalar.PerLane = false;
  return B.index(
      B.cast(B.addressOf(B.ref(Vector)), privatePointer(B.M, B.M.type(Scalar))),
      Lane);
}

/// What all lanes can work out together goes to Out, ahead of their turns.
Expr *VectorWriter::valueInLane(Expr *E, Var *Lane) {
  const Type *Ty = E->Ty;
  if (Ty->isAggregate())
    return operationInLane(E, Lane);
  if (Known.shapeOf(E).isUniform())
    return E->Operands.empty() ? scalar(E) : B.spill(scalar(E), *Out, "same");
  Var *Each = B.spill(lanes(E), *Out, "each")->Variable;
  if (Ty->isBool())
    return B.cast(B.binary(Op::And, B.binary(Op::Shr, B.ref(Each), B.ref(Lane)),
                           B.number(1)),
                  Ty);
  Expr *Own = element(Each, B.ref(Lane));
  if (Space In = Ty->Via.In; Ty->isPointer() && In != Space::Tagged)
    Own = B.builtin(("cuclid_" + spaceName(In)).str(),
                    B.M.pointerTo(B.M.voidType(), {.In = In}), Own);
  return B.cast(Own, Ty);
}

Expr *VectorWriter::operationInLane(Expr *E, Var *Lane) {
  if (E->isPlace())
    return Known.addressOf(E).isUniform()
               ? scalar(E)
               : B.deref(valueInLane(B.addressOf(E), Lane));
  Expr *Copy = B.M.make(*E);
  for (Expr *&Operand : Copy->Operands) {
    bool IsPlace = E->isStore() && Operand == E->operand();
    Operand =
        IsPlace ? operationInLane(Operand, Lane) : valueInLane(Operand, Lane);
  }
  return Copy;
}

/// Returns the results, if there are any that a vector can hold.
Expr *VectorWriter::laneByLane(Expr *E) {
  if (isJointAddition(E, Known)) {
    Expr *Addition = B.builtin(
        ("cuclid_add_jointly_" + E->Ty->scalarName()).str(), vectorOf(E->Ty),
        {scalar(E->operand()), mask(), lanes(E->operand(1))}, Builtin::Effects);
    return B.spill(Addition, *Out, "before");
  }
  Var *Left = B.variable("left", B.M.uintType());
  Var *Lane = B.variable("lane", B.M.uintType());
  Expr *Turn = operationInLane(E, Lane);
  Var *Results = nullptr;
  if (!E->Ty->isVoid() && !E->Ty->isAggregate() && !E->isStore()) {
    const Type *Ty = E->Ty->isPointer() ? B.M.uintType(64) : E->Ty;
    Results = B.spill(all(B.zero(Ty)), *Out, "results")->Variable;
    Turn =
        Ty->isBool()
            ? B.assign(B.ref(Results),
                       B.binary(Op::Shl,
                                B.cast(B.unary(Op::Not, B.unary(Op::Not, Turn)),
                                       Results->Ty),
                                B.ref(Lane)),
                       Op::Or)
            : B.assign(element(Results, B.ref(Lane)), B.cast(Turn, Ty));
  }
  Stmt *Loop = B.stmt(
      StmtKind::For, B.convert(B.ref(Left), B.M.boolType()),
      {B.decl(Lane, B.builtin("cuclid_first_lane", Lane->Ty, B.ref(Left))),
       B.eval(Turn)});
  Loop->Init = {B.decl(Left, mask())};
  Loop->Step = B.assign(B.ref(Left),
                        B.binary(Op::Sub, B.ref(Left), B.number(1)), Op::And);
  Loop->Text = "nounroll";
  Out->push_back(Loop);
  return Results ? B.ref(Results) : nullptr;
}

} // namespace cuclid
