#include "IR/Type.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace cuclid::ir {

StringRef spaceName(Space S) {
  static constexpr StringLiteral Names[] = {"unknown", "private",  "global",
                                            "local",   "constant", "tagged"};
  return Names[static_cast<size_t>(S)];
}

bool Type::isVector() const { return Rec && Rec->Kind == RecordKind::Vector; }

uint64_t Type::size() const {
  switch (Kind) {
  case TypeKind::Void:
  case TypeKind::Bool:
    return 1;
  case TypeKind::Int:
  case TypeKind::Float:
    return Bits / 8;
  case TypeKind::Pointer:
    return 8;
  case TypeKind::Array:
    return Count * Element->size();
  case TypeKind::Record:
    return Rec->Size;
  }
  llvm_unreachable("every kind is handled");
}

uint64_t Type::align() const {
  const Type *Base = withoutArrays();
  return Base->isRecord() ? Base->Rec->Align : Base->size();
}

const Type *Type::withoutArrays() const {
  return isArray() ? Element->withoutArrays() : this;
}

bool Type::holds(function_ref<bool(const Type *)> Test) const {
  if (Test(this))
    return true;
  if (isArray())
    return Element->holds(Test);
  return isRecord() &&
         any_of(Rec->Fields, [&](const Field &F) { return F.Ty->holds(Test); });
}

bool Type::holdsNarrowPointer() const {
  return holds([](const Type *Part) {
    return Part->isPointer() && Part->Via.In != Space::Global &&
           Part->Via.In != Space::Tagged;
  });
}

bool Type::holdsPointer() const {
  return holds([](const Type *Part) { return Part->isPointer(); });
}

StringRef Type::scalarName() const {
  static constexpr StringLiteral Vectors[3][4] = {
      {"cuclid_uchars", "cuclid_ushorts", "cuclid_uints", "cuclid_ulongs"},
      {"cuclid_chars", "cuclid_shorts", "cuclid_ints", "cuclid_longs"},
      {"", "", "cuclid_floats", "cuclid_doubles"}};
  if (!isInt() && !isFloat())
    return isBool() ? "bool" : "void";
  StringRef Name = Vectors[isFloat() ? 2 : Signed][Log2_32(Bits / 8)];
  return PerLane ? Name : Name.split('_').second.drop_back();
}

std::string Type::shortName() const {
  if (Element)
    return Element->shortName() + (isArray() ? "_array" : "_ptr");
  return Rec ? Rec->Name : scalarName().str();
}

bool similar(const Type *A, const Type *B) {
  return A == B || (A->Kind == B->Kind && A->Element && A->Count == B->Count &&
                    similar(A->Element, B->Element));
}

unsigned Record::addField(std::string FieldName, const Type *Ty,
                          uint64_t MinAlign) {
  uint64_t End = Fields.empty() || Kind == RecordKind::Union
                     ? 0
                     : Fields.back().Offset + Fields.back().Ty->size();
  MinAlign = std::max(MinAlign, Ty->align());
  uint64_t Offset = alignTo(End, MinAlign);
  Fields.push_back({.Name = std::move(FieldName), .Ty = Ty, .Offset = Offset});
  Align = std::max(Align, MinAlign);
  Size = alignTo(std::max(Size, Offset + Ty->size()), Align);
  return Fields.size() - 1;
}

} // namespace cuclid::ir
