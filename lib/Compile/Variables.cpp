#include "Compile/Variables.h"
#include "IR/Walk.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

VariableTable::VariableTable(const ir::Module &M) {
  std::vector<const Var *> Owned;
  for (const Var *V : M.Variables)
    if (V->Kind >= Storage::Device && V->Kind <= Storage::Managed &&
        !V->IsExtern) {
      Indices[V] = Owned.size();
      Owned.push_back(V);
    }
  for (const Var *V : Owned) {
    Program::Variable Row{.LinkName = V->LinkName,
                          .Size = V->Ty->size(),
                          .Align = std::max(V->Align, V->Ty->align()),
                          .IsManaged = V->Kind == Storage::Managed};
    if (V->Init)
      write(V->Init, 0, Row);
    Rows.push_back(std::move(Row));
  }
}

static void writeBits(uint64_t Bits, uint64_t Offset,
                      std::vector<uint8_t> &Bytes) {
  for (; Bits; Bits >>= 8, ++Offset) {
    Bytes.resize(std::max<size_t>(Bytes.size(), Offset + 1));
    Bytes[Offset] = static_cast<uint8_t>(Bits);
  }
}

static uint64_t bitsOf(const Expr *Value) {
  if (Value->Ty->isFloat() && Value->Ty->Bits == 32)
    return bit_cast<uint32_t>(
        static_cast<float>(bit_cast<double>(Value->Bits)));
  if (Value->is(ExprKind::Cast))
    return bitsOf(Value->operand());
  return integerValue(Value).value_or(Value->Bits) &
         maskTrailingOnes<uint64_t>(8 * Value->Ty->size());
}

void VariableTable::write(const Expr *Value, uint64_t Offset,
                          Program::Variable &Row) const {
  if (Value->is(ExprKind::String)) {
    for (auto [I, C] : enumerate(Value->Text))
      writeBits(static_cast<uint8_t>(C), Offset + I, Row.Initial);
    return;
  }
  if (Value->is(ExprKind::Init)) {
    const Record *R = Value->Ty->Rec;
    for (auto [I, Part] : enumerate(Value->Operands))
      write(Part,
            Offset + (R ? R->Fields[Value->Bits + I].Offset
                        : I * Value->Ty->Element->size()),
            Row);
    return;
  }
  // An address is `(T *)((char *)&variable + bytes)`, with any part left out.
  Relocation Address{.Offset = Offset};
  const Expr *Base = Value;
  for (; !Base->Operands.empty(); Base = Base->operand())
    if (Base->is(ExprKind::Binary))
      Address.Addend = static_cast<ptrdiff_t>(Base->operand(1)->Bits);
  if (!Base->Variable) {
    writeBits(bitsOf(Value), Offset, Row.Initial);
    return;
  }
  Address.Variable = indexOf(Base->Variable);
  Row.Relocations.push_back(Address);
}

} // namespace cuclid
