#include "Transform/Gangs/Writer.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

const Type *VectorWriter::vectorOf(const Type *Ty) {
  if (Ty->isBool())
    return B.M.uintType();
  Type Vector = Ty->isPointer() ? *B.M.uintType(64) : *Ty;
  Vector.PerLane = true;
  return B.M.type(Vector);
}

Expr *VectorWriter::typed(llvm::StringRef Macro, const Type *Ty,
                          llvm::ArrayRef<Expr *> Args) {
  std::vector<Expr *> All = {namedNumber(B, Ty->scalarName())};
  llvm::append_range(All, Args);
  return B.builtin(Macro, Ty, All);
}

Expr *VectorWriter::asNumber(Expr *Pointer) {
  Expr *Number = B.cast(Pointer, B.M.uintType(64));
  return Pointer->Ty->Via.In == Space::Local
             ? B.builtin("cuclid_hidden", Number->Ty, Number)
             : Number;
}

Expr *VectorWriter::all(Expr *Scalar) {
  if (Scalar->Ty->isBool())
    return B.unary(Op::Neg, B.cast(Scalar, B.M.uintType()));
  if (Scalar->Ty->isPointer())
    Scalar = asNumber(Scalar);
  return typed("CUCLID_ALL", vectorOf(Scalar->Ty), Scalar);
}

Expr *VectorWriter::converted(Expr *Vector, const Type *Element) {
  const Type *To = vectorOf(Element);
  return Vector->Ty == To ? Vector : typed("CUCLID_TO", To, Vector);
}

Expr *VectorWriter::reinterpreted(Expr *Vector, const Type *Element) {
  const Type *To = vectorOf(Element);
  return Vector->Ty == To ? Vector : typed("CUCLID_AS", To, Vector);
}

Expr *VectorWriter::bitsOf(Expr *Comparison) {
  return B.builtin("CUCLID_BITS", B.M.uintType(), Comparison);
}

Expr *VectorWriter::select(const Type *Ty, Expr *Lanes, Expr *Then,
                           Expr *Else) {
  if (Ty->isBool())
    return B.builtin("cuclid_select_bits", Then->Ty, {Lanes, Then, Else});
  Expr *Chosen = typed("CUCLID_SELECT", vectorOf(B.M.intType(8 * Ty->size())),
                       {Lanes, Then, Else});
  Chosen->Ty = Then->Ty;
  return Chosen;
}

/// An unsigned index may wrap in the lanes before those that use it, as in
/// `if (i > 0) a[i - 1]`. So it is widened in its highest lane.
Expr *VectorWriter::scalarIndex(Expr *Index, const Type *Pointer) {
  const Shape Steps = Known.shapeOf(Index);
  Expr *First = scalar(Index);
  if (Index->Ty->Bits != 32 || Steps.isUniform() ||
      (Steps.widensExactly() && !Steps.IfRegular))
    return First;
  if (Space In = Pointer->Via.In; In == Space::Global || In == Space::Tagged) {
    uint64_t Size = std::max<int64_t>(stepOf(Pointer), 1);
    UnwrappedBytes = UnwrappedBytes ? std::min(UnwrappedBytes, Size) : Size;
  }
  if (Index->Ty->Signed || Steps.Stride < 0)
    return First;
  return B.builtin("cuclid_first_index", B.M.intType(64),
                   {First, B.number(Steps.Stride)});
}

Expr *VectorWriter::scalarBuiltin(Expr *E) {
  if (gang::is(E, gang::Lane))
    return B.number(E->Ty, 0);
  if (gang::is(E, gang::Ballot))
    return B.binary(Op::And, lanes(E->operand()), mask());
  if (gang::is(E, gang::Unite))
    return Known.shapeOf(E->operand()).isUniform()
               ? scalar(E->operand())
               : B.builtin(E->Primitive, E->Ty, lanes(E->operand()));
  if (gang::is(E, gang::Permute))
    return element(B.spill(lanes(E->operand()), *Out, "values")->Variable,
                   scalar(E->operand(1)));
  return nullptr;
}

Expr *VectorWriter::scalar(Expr *E) {
  if (E->is(ExprKind::Geometry) && E->geometry() == Geometry::ThreadIdx)
    return B.member(B.ref(Code.Gang), E->axis());
  if (Code.registerOf(E))
    return registerPlace(E);
  if (Expr *Special = E->Primitive ? scalarBuiltin(E) : nullptr)
    return Special;

  const Type *Pointer = E->is(ExprKind::Binary) ? E->Ty : nullptr;
  if (E->is(ExprKind::Index))
    Pointer = B.M.pointerTo(E->Ty, accessOf(E));
  Expr *Copy = B.M.make(*E);
  for (Expr *&Operand : Copy->Operands)
    Operand = Pointer && Pointer->isPointer() && Operand->Ty->isInt()
                  ? scalarIndex(Operand, Pointer)
                  : scalar(Operand);
  // The first lane may be idle, and so may overflow.
  if (E->Ty->Signed && E->Operator >= Op::Shl && E->Operator <= Op::Mul &&
      E->Operator != Op::Shr && E->operand()->Ty == E->Ty &&
      llvm::any_of(E->Operands,
                   [&](Expr *A) { return !Known.shapeOf(A).isUniform(); }))
    return B.cast(B.binary(E->Operator,
                           B.cast(Copy->operand(), B.M.uintType(E->Ty->Bits)),
                           Copy->operand(1)),
                  E->Ty);
  return Copy;
}

Expr *VectorWriter::spread(Expr *First, const Type *Ty, int64_t Stride) {
  Expr *Same = all(First);
  if (!Stride)
    return Same;
  const Type *Word = Ty->isPointer() ? B.M.uintType(64) : Ty;
  return B.binary(Op::Add, Same,
                  typed("CUCLID_STEPS", Same->Ty, B.number(Word, Stride)));
}

Expr *VectorWriter::cast(Expr *Value, const Type *From, const Type *To) {
  const Type *Word = To->isPointer() ? B.M.uintType(64) : To;
  if (From->isBool() && !To->isBool())
    return select(To, Value, all(B.number(Word, 1)), all(B.number(Word, 0)));
  if (!To->isBool())
    return converted(Value, To);
  if (From->isBool())
    return Value;
  // Vectors are not promoted, as the builder would have them be.
  Expr *Test = B.node(ExprKind::Binary, To, {Value, all(B.zero(From))});
  Test->Operator = Op::Ne;
  return bitsOf(Test);
}

Expr *VectorWriter::binary(Expr *E) {
  Expr *A = E->operand(), *Z = E->operand(1);
  Op How = E->Operator;
  if (E->Ty->isPointer()) {
    if (Z->Ty->isPointer())
      std::swap(A, Z);
    return moved(lanes(A), Z, (How == Op::Sub ? -1 : 1) * stepOf(E->Ty));
  }
  Expr *Left = lanes(A), *Right = lanes(Z);
  if (isLogical(How))
    return B.binary(How == Op::LogicalOr ? Op::Or : Op::And, Left, Right);
  if (isShift(How))
    Right = cast(Right, Z->Ty, E->Ty);
  if (isComparison(How) && A->Ty->size() < 4) {
    Left = cast(Left, A->Ty, B.M.intType());
    Right = cast(Right, Z->Ty, B.M.intType());
  }
  Expr *Result = B.binary(How, Left, Right);
  if (isComparison(How))
    return bitsOf(Result);
  if (!A->Ty->isPointer())
    return Result;
  return B.binary(Op::Div, converted(Result, E->Ty),
                  all(B.number(E->Ty, std::max<int64_t>(stepOf(A->Ty), 1))));
}

Expr *VectorWriter::call(Expr *E, const VectorForm &Form) {
  std::vector<Expr *> Args;
  for (Expr *Operand : E->Operands)
    Args.push_back(lanes(Operand));
  if (Form.From == VectorForm::Bits)
    return reinterpreted(Args[0], E->Ty);
  if (Form.From == VectorForm::Helper)
    return B.builtin(("cuclid_lanes_" + Form.Name).str(), vectorOf(E->Ty),
                     Args);
  Args.insert(Args.begin(), namedNumber(B, Form.Name));
  Expr *Result = typed("CUCLID_MAP" + std::to_string(E->Operands.size()),
                       Args[1]->Ty, Args);
  return E->Ty->isBool() ? bitsOf(Result) : Result;
}

Expr *VectorWriter::lanes(Expr *E) {
  if (Shape Own = Known.shapeOf(E); Own.isLinear())
    return spread(scalar(E), E->Ty, Own.Stride);
  if (E->isPlace())
    return Code.registerOf(E) ? readRegister(E) : load(E);
  if (isLaneByLane(E) || E->is(ExprKind::Member))
    return laneByLane(E);
  if (std::optional<VectorForm> Form = vectorFormOf(E))
    return call(E, *Form);

  Expr *A = E->operand();
  switch (E->Kind) {
  case ExprKind::AddressOf:
  case ExprKind::Decay:
    return addresses(A);
  case ExprKind::Cast:
    return cast(lanes(A), A->Ty, E->Ty);
  case ExprKind::Unary:
    return B.unary(E->Operator == Op::Not ? Op::Complement : E->Operator,
                   lanes(A));
  case ExprKind::Binary:
    return binary(E);
  case ExprKind::Conditional: {
    Expr *Then = lanes(E->operand(1)), *Else = lanes(E->operand(2));
    return Known.shapeOf(A).isUniform() ? B.conditional(scalar(A), Then, Else)
                                        : select(E->Ty, lanes(A), Then, Else);
  }
  default:
    Expr *Values = lanes(A);
    return B.builtin(gang::Permute, Values->Ty, {Values, lanes(E->operand(1))});
  }
}

} // namespace cuclid
