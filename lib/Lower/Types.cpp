// C++ types as C types, with Clang's layout.
#include "Lower/Int128.h"
#include "Lower/Naming.h"
#include "Lower/UnitLowering.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cuclid {

bool isPinned(QualType Ty) {
  const CXXRecordDecl *Class =
      Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         (!Class->canPassInRegisters() || Class->hasNonTrivialDestructor());
}

bool isEmptyClass(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->isEmpty();
}

static bool hasMutable(QualType Ty) {
  const CXXRecordDecl *Class =
      Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->hasMutableFields();
}

const ir::Type *UnitLowering::builtinType(const BuiltinType *Ty) {
  if (Ty->isVoidType())
    return M.voidType();
  if (Ty->isBooleanType())
    return M.boolType();
  if (Ty->isNullPtrType())
    return M.pointerTo(M.voidType());
  if (Ty->isInteger() && AST.getTypeSize(Ty) <= 64)
    return M.intType(AST.getTypeSize(Ty), Ty->isSignedInteger());
  if (Ty->isFloatingPoint() &&
      llvm::is_contained({32U, 64U}, AST.getTypeSize(Ty)))
    return M.floatType(AST.getTypeSize(Ty));
  return nullptr;
}

const ir::Type *UnitLowering::pointerTo(QualType Target) {
  if (Target->isFunctionType())
    return M.uintType(64);
  Qualifiers Quals = AST.getBaseElementType(Target).getQualifiers();
  return M.pointerTo(type(Target),
                     {.Const = Quals.hasConst() && !hasMutable(Target),
                      .Volatile = Quals.hasVolatile()});
}

const ir::Type *UnitLowering::type(QualType Ty) {
  const Type *Canonical = Ty.getCanonicalType().getTypePtr();
  if (isInt128(Ty, AST))
    return Int128Lowering(*this).type();
  if (const auto *Builtin = dyn_cast<BuiltinType>(Canonical))
    if (const ir::Type *Scalar = builtinType(Builtin))
      return Scalar;
  if (Canonical->isPointerType() || Canonical->isReferenceType())
    return pointerTo(Canonical->getPointeeType());
  if (Canonical->isFunctionType())
    return M.uintType(64);
  if (const CXXRecordDecl *Class = Canonical->getAsCXXRecordDecl())
    return layout(Class).Ty;
  if (const EnumDecl *Enum = Canonical->getAsEnumDecl())
    return type(AST.getTypeSize(Ty) == 32 && !Enum->isFixed()
                    ? Enum->getPromotionType()
                    : Enum->getIntegerType());
  if (const auto *Array = dyn_cast<ConstantArrayType>(Canonical))
    return M.arrayOf(type(Array->getElementType()), Array->getZExtSize());
  // nvcc folds more than C++ does, such as `(int)(size * ratio)`.
  if (const auto *Array = dyn_cast<VariableArrayType>(Canonical))
    if (Expr::EvalResult Size; Array->getSizeExpr()->EvaluateAsInt(Size, AST) &&
                               Size.Val.getInt().isStrictlyPositive())
      return M.arrayOf(type(Array->getElementType()),
                       Size.Val.getInt().getZExtValue());
  if (const auto *Array = dyn_cast<IncompleteArrayType>(Canonical))
    return M.arrayOf(type(Array->getElementType()), 0);
  if (Canonical->isMemberDataPointerType())
    return M.intType(64);
  if (Canonical->isMemberFunctionPointerType())
    return memberFunctionPointer(nullptr, 0)->Ty;
  problem("the type '" + Ty.getAsString(AST.getPrintingPolicy()) + "'",
          Canonical->isVariableArrayType()
              ? "give the array a size that is known at compile time"
              : "use integers, float, double, or structs of those");
  return M.intType();
}

const ir::Alias *UnitLowering::spelling(QualType Ty) {
  while (!Ty->getAs<TypedefType>() &&
         (Ty->isArrayType() || !Ty->getPointeeType().isNull()))
    Ty = Ty->isArrayType() ? Ty->getAsArrayTypeUnsafe()->getElementType()
                           : Ty->getPointeeType();
  const NamedDecl *Named = Ty->getAsEnumDecl();
  if (const auto *Typedef = Ty->getAs<TypedefType>())
    Named = Typedef->getDecl();
  if (!Named || !Named->getIdentifier() || isFromLibrary(Named) ||
      !Named->getDeclContext()->isFileContext() || isInt128(Ty, AST) ||
      !(Ty->isArithmeticType() || Ty->isEnumeralType()))
    return nullptr;
  const ir::Type *Scalar = type(Ty);
  if (Named->getName() == Scalar->scalarName())
    return nullptr;
  const ir::Alias *&Known = Aliases[Named->getCanonicalDecl()];
  if (!Known)
    Known = M.make(ir::Alias{Named->getName().str(), Scalar,
                             locate(Named->getLocation())});
  return Known;
}

const ClassLayout &UnitLowering::layout(const CXXRecordDecl *Class) {
  if (Class->hasDefinition())
    Class = Class->getDefinition();
  auto [Entry, IsNew] = Layouts.try_emplace(Class);
  if (!IsNew)
    return Entry->second;
  ir::Record *R = M.make(ir::Record{
      .Kind = Class->isUnion() ? ir::RecordKind::Union : ir::RecordKind::Struct,
      .Name = tagName(Class),
      .LinkName = linkName(AST.getCanonicalTagType(Class)),
      .Where = locate(Class->getLocation())});
  Entry->second.Ty = M.recordType(R);
  if (StringRef Note = annotation(Class).value_or("");
      Note.consume_front("vector:")) {
    R->Kind = ir::RecordKind::Vector;
    R->Name = Note;
  }
  if (Class->isCompleteDefinition() && !Class->isInvalidDecl())
    layOut(Class, Entry->second);
  return Entry->second;
}

static std::string fieldName(const FieldDecl *Field) {
  if (Field->getIdentifier())
    return Field->getName().str();
  const auto *Class = cast<CXXRecordDecl>(Field->getParent());
  if (!Class->isLambda())
    return "as";
  const LambdaCapture &Capture =
      Class->captures_begin()[Field->getFieldIndex()];
  return Capture.capturesVariable() ? Capture.getCapturedVar()->getName().str()
                                    : "outer";
}

namespace {
/// A base, member or run of bit-fields, and the bytes that it alone owns.
struct Part {
  ir::Field Field;
  uint64_t DataSize;
  SmallVector<const Decl *, 1> Members;
};
} // namespace

/// Passes visit all the members of a type, and those of its members.
bool UnitLowering::admitMember(const ir::Record &Outer, const ir::Type *Ty) {
  const TypeExtent Inner = TypeExtents.lookup(Ty->withoutArrays()->Rec);
  TypeExtent &Own = TypeExtents[&Outer];
  Own = {Own.Members + Inner.Members + 1, std::max(Own.Depth, Inner.Depth + 1)};
  llvm::SaveAndRestore At(B.Where, Outer.Where);
  if (allows(limits::Members, Own.Members) &&
      allows(limits::TypeDepth, Own.Depth))
    return true;
  Own = {};
  return false;
}

void UnitLowering::layOut(const CXXRecordDecl *Class, ClassLayout &Layout) {
  const ASTRecordLayout &Clang = AST.getASTRecordLayout(Class);
  ir::Record &R = *Layout.Ty->Rec;
  R.Size = Clang.getSize().getQuantity();
  R.Align = Clang.getAlignment().getQuantity();
  if (!Class->isLambda())
    R.Comment = Notes.above(Class->getOuterLocStart());
  Result.Records.push_back(Class);

  std::vector<Part> Parts;
  Layout.HasVTable = Clang.hasOwnVFPtr() || Clang.isPrimaryBaseVirtual();
  Layout.IsPlain = !Class->isDynamicClass();
  if (Layout.HasVTable)
    Parts.push_back({{"vtable", M.uintType(64)}, 8});
  for (const CXXBaseSpecifier &Specifier : Class->bases()) {
    const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
    if (!Base->isEmpty() && !Specifier.isVirtual())
      Parts.push_back(
          {{Class->getNumBases() == 1 ? "base" : tagName(Base) + "_base",
            layout(Base).Ty,
            static_cast<uint64_t>(
                Clang.getBaseClassOffset(Base).getQuantity())},
           static_cast<uint64_t>(
               AST.getASTRecordLayout(Base).getNonVirtualSize().getQuantity()),
           {Base->getDefinition()}});
  }

  const ir::Type *Byte = M.uintType(8);
  bool InRun = false;
  for (const FieldDecl *Field : Class->fields()) {
    uint64_t Bit = Clang.getFieldOffset(Field->getFieldIndex());
    if (Field->isZeroSize(AST) || Field->isUnnamedBitField())
      continue;
    if (Field->isBitField()) {
      if (!std::exchange(InRun, true))
        Parts.push_back({{"bits", nullptr, Bit / 8}, 0});
      Part &Run = Parts.back();
      Run.DataSize = std::max(
          Run.DataSize, llvm::divideCeil(Bit + Field->getBitWidthValue(), 8) -
                            Run.Field.Offset);
      Run.Field.Ty = M.arrayOf(Byte, Run.DataSize);
      Run.Members.push_back(Field);
      Layout.IsPlain = false;
      continue;
    }
    InRun = false;
    QualType Ty = Field->getType();
    // An array without elements takes no room, and is reached by its offset.
    if (AST.getTypeSize(Ty) == 0) {
      Layout.IsPlain = false;
      continue;
    }
    Part Member{{fieldName(Field), nullptr, Bit / 8,
                 AST.getBaseElementType(Ty).isVolatileQualified()},
                static_cast<uint64_t>(
                    AST.getTypeInfoDataSizeInChars(Ty).Width.getQuantity()),
                {Field}};
    if (!succeeds([&] { Member.Field.Ty = type(Ty); }))
      Member.Field.Ty = nullptr;
    else
      Member.Field.Spelling = spelling(Ty);
    if (R.Where && locate(Field->getLocation()).Line != R.Where.Line &&
        !Class->isLambda()) {
      Member.Field.Comment = Notes.above(Field->getBeginLoc());
      Member.Field.Trailing = Notes.beside(Field->getEndLoc());
    }
    Parts.push_back(std::move(Member));
  }

  for (Part &Member : Parts)
    if (Member.Field.Ty && !admitMember(R, Member.Field.Ty))
      Member.Field.Ty = nullptr;

  // A primary base comes first wherever it is listed.
  for (auto It = Parts.begin(); It != Parts.end(); ++It)
    if (!Class->isUnion() && It->Field.Offset == 0 && It->DataSize)
      std::rotate(Parts.begin(), It, It + 1);
  for (auto [I, Member] : llvm::enumerate(Parts)) {
    uint64_t End = I + 1 == Parts.size() || Class->isUnion()
                       ? R.Size
                       : Parts[I + 1].Field.Offset;
    ir::Field &Field = R.Fields.emplace_back(Member.Field);
    if (Field.Ty && Field.Offset + Field.Ty->size() <= End) {
      for (const Decl *D : Member.Members)
        Layout.Fields[D] = I;
    } else {
      Field.Ty = M.arrayOf(Byte, Member.DataSize);
      Layout.IsPlain = false;
    }
  }
}

ir::Expr *UnitLowering::offsetPointer(ir::Expr *Pointer, int64_t Bytes,
                                      const ir::Type *To, bool Exact) {
  if (Bytes)
    Pointer =
        B.binary(Bytes < 0 ? ir::Op::Sub : ir::Op::Add,
                 B.cast(Pointer, M.pointerTo(M.intType(8), Pointer->Ty->Via)),
                 B.number(std::abs(Bytes)));
  ir::Expr *Cast = B.cast(Pointer, To);
  Cast->Exact |= Exact && Cast != Pointer;
  return Cast;
}

ir::Expr *UnitLowering::base(ir::Expr *Object, const CXXRecordDecl *Class,
                             const CXXRecordDecl *Base) {
  const ClassLayout &Layout = layout(Class);
  if (auto Found = Layout.Fields.find(Base->getDefinition());
      Found != Layout.Fields.end())
    return B.member(Object, Found->second);
  int64_t Offset =
      AST.getASTRecordLayout(Class).getBaseClassOffset(Base).getQuantity();
  return B.deref(offsetPointer(
      B.addressOf(Object), Offset,
      M.pointerTo(layout(Base).Ty, B.addressOf(Object)->Ty->Via)));
}

ir::Expr *UnitLowering::field(ir::Expr *Object, const FieldDecl *Field) {
  const ClassLayout &Layout = layout(cast<CXXRecordDecl>(Field->getParent()));
  if (auto Found = Layout.Fields.find(Field); Found != Layout.Fields.end())
    return B.member(Object, Found->second);
  ir::Expr *Pointer = B.addressOf(Object);
  return B.deref(offsetPointer(
      Pointer, static_cast<int64_t>(AST.getFieldOffset(Field) / 8),
      M.pointerTo(type(Field->getType()), Pointer->Ty->Via)));
}

} // namespace cuclid
