#include "Lower/Int128.h"

using namespace clang;

namespace cuclid {
using ir::Op;

bool isInt128(QualType Ty, const ASTContext &AST) {
  return Ty->isIntegralOrEnumerationType() && !Ty->isBitIntType() &&
         AST.getTypeSize(Ty) == 128;
}

static StringRef signOf(QualType Ty) {
  return Ty->isSignedIntegerOrEnumerationType() ? "signed" : "unsigned";
}

Int128Lowering::Int128Lowering(UnitLowering &Unit)
    : Unit(Unit), AST(Unit.AST), B(Unit.B),
      Struct(Unit.libraryFunction("int128_from_signed", {AST.LongTy})
                 ->getReturnType()) {}

ir::Expr *Int128Lowering::call(const Twine &Name, ArrayRef<QualType> Types,
                               ArrayRef<ir::Expr *> Args) {
  return B.call(
      Unit.function(Unit.libraryFunction(("int128_" + Name).str(), Types)),
      Args);
}

ir::Expr *Int128Lowering::constant(const llvm::APInt &Value) {
  auto Word = [&](unsigned Bit) {
    return B.number(B.M.uintType(64),
                    int64_t(Value.extractBitsAsZExtValue(64, Bit)));
  };
  return B.init(type(), {Word(0), Word(64)});
}

ir::Expr *Int128Lowering::convert(ir::Expr *Value, QualType From, QualType To) {
  if (isInt128(From, AST) && isInt128(To, AST))
    return Value;
  if (Value->Ty->isFloat())
    return call("from_real",
                {Value->Ty->Bits == 32 ? AST.FloatTy : AST.DoubleTy}, Value);
  if (isInt128(To, AST)) {
    const QualType Word =
        signOf(From) == "signed" ? AST.LongTy : AST.UnsignedLongTy;
    return call("from_" + signOf(From), Word,
                B.convert(Value, Unit.type(Word)));
  }
  const ir::Type *Narrow = Unit.type(To);
  if (Narrow->isBool())
    return call("is_set", Struct, Value);
  if (Narrow->isFloat())
    return call("to_" + Narrow->scalarName() + "_" + signOf(From), Struct,
                Value);
  return B.cast(B.member(Value, 0), Narrow);
}

ir::Expr *Int128Lowering::operate(Op Operator, QualType Ty, ir::Expr *Left,
                                  ir::Expr *Right) {
  // A name that ends in `_` depends on the sign.
  static const std::map<Op, StringRef> Names = {
      {Op::Or, "or"},        {Op::Xor, "xor"},
      {Op::And, "and"},      {Op::Shl, "shift_left"},
      {Op::Add, "add"},      {Op::Shr, "shift_right_"},
      {Op::Sub, "subtract"}, {Op::Mul, "multiply"},
      {Op::Div, "divide_"},  {Op::Rem, "remainder_"},
      {Op::Neg, "negate"},   {Op::Complement, "complement"}};
  if (Operator == Op::Plus)
    return Left;
  if (isComparison(Operator))
    return B.binary(
        Operator,
        call("compare_" + signOf(Ty), {Struct, Struct}, {Left, Right}),
        B.number(0));
  const StringRef Stem = Names.at(Operator);
  const std::string Name =
      (Stem + (Stem.ends_with("_") ? signOf(Ty) : "")).str();
  if (!Right)
    return call(Name, Struct, Left);
  return call(Name, {Struct, isShift(Operator) ? AST.UnsignedIntTy : Struct},
              {Left, Right});
}

} // namespace cuclid
