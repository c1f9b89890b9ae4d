// OpenCL has no bit-fields. A run of them is an array of bytes, and each has a
// function to read it and one to write it.
#include "Lower/UnitLowering.h"

using namespace clang;

namespace cuclid {
using ir::Op;

ir::Function *UnitLowering::bitFieldAccessor(const FieldDecl *Field,
                                             bool Writes) {
  ir::Function *&F = Accessors[{Field, Writes}];
  if (F)
    return F;
  const ClassLayout &Layout = layout(cast<CXXRecordDecl>(Field->getParent()));
  const ir::Type *Ty = type(Field->getType());
  ir::Var *Self = B.variable("self", M.pointerTo(Layout.Ty, {.Const = !Writes}),
                             ir::Storage::Parameter);
  ir::Var *Given = B.variable("value", Ty, ir::Storage::Parameter);
  F = B.function(Layout.Ty->Rec->Name + (Writes ? "_set_" : "_get_") +
                     Field->getName().str(),
                 Ty, Writes ? std::vector{Self, Given} : std::vector{Self});

  unsigned Run = Layout.Fields.at(Field);
  auto First = static_cast<int64_t>(AST.getFieldOffset(Field) -
                                    (8 * Layout.Ty->Rec->Fields[Run].Offset));
  int64_t Width = std::min<int64_t>(Field->getBitWidthValue(),
                                    AST.getIntWidth(Field->getType()));
  const ir::Type *Word = M.uintType(Ty->size() > 4 ? 64 : 32);
  auto Byte = [&](int64_t I) {
    return B.index(B.member(B.deref(B.ref(Self)), Run), B.number(I));
  };
  auto Shift = [&](ir::Expr *Bits, int64_t Left) {
    return Left ? B.binary(Left > 0 ? Op::Shl : Op::Shr, Bits,
                           B.number(std::abs(Left)))
                : Bits;
  };

  ir::Expr *Gathered = nullptr;
  for (int64_t I = First / 8; 8 * I < First + Width; ++I) {
    int64_t Start = First - (8 * I);
    int64_t Mask = (0xff << std::max<int64_t>(Start, 0)) &
                   (0xff >> std::max<int64_t>(8 - Start - Width, 0));
    if (Writes) {
      ir::Expr *Own = B.binary(
          Op::And, Shift(B.cast(B.ref(Given), Word), Start), B.number(Mask));
      ir::Expr *Others = B.binary(Op::And, Byte(I), B.number(~Mask & 0xff));
      Own->Parens = Others->Parens = true;
      F->Body.push_back(B.store(Byte(I), B.binary(Op::Or, Others, Own)));
    } else {
      ir::Expr *Own = Shift(B.cast(Byte(I), Word), -Start);
      Gathered = Gathered ? B.binary(Op::Or, Gathered, Own) : Own;
    }
  }
  if (Writes) {
    F->Body.push_back(B.returning(readBits(B.deref(B.ref(Self)), Field)));
    return F;
  }
  // Up to the top and back down again drops the neighbours and extends the
  // sign.
  int64_t Spare = Word->Bits - Width;
  ir::Expr *Top =
      B.cast(Shift(Gathered, Spare), M.intType(Word->Bits, Ty->Signed));
  F->Body.push_back(B.returning(B.convert(Shift(Top, -Spare), Ty)));
  return F;
}

ir::Expr *UnitLowering::readBits(ir::Expr *Object, const FieldDecl *Field) {
  return B.call(bitFieldAccessor(Field, false), B.addressOf(Object));
}

ir::Expr *UnitLowering::writeBits(ir::Expr *Object, const FieldDecl *Field,
                                  ir::Expr *Value) {
  return B.call(bitFieldAccessor(Field, true), {B.addressOf(Object), Value});
}

} // namespace cuclid
