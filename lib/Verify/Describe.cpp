#include "Verify/Describe.h"
#include "Frontend/ParsedUnit.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/JSON.h"

using namespace clang;
namespace json = llvm::json;

namespace cuclid::reference {

/// The classes that stand for one narrow floating-point number.
static StringRef narrowRealKind(const RecordDecl &R) {
  return llvm::StringSwitch<StringRef>(R.getIdentifier() ? R.getName() : "")
      .Case("__half", "half")
      .Case("__nv_bfloat16", "bfloat")
      .Default("");
}

namespace {

class TypeTable {
public:
  explicit TypeTable(const ASTContext &AST) : AST(AST) {}

  size_t indexOf(QualType Ty) {
    Ty = Ty.getCanonicalType().getUnqualifiedType();
    auto [Found, IsNew] = Indices.try_emplace(Ty, Rows.size());
    size_t Index = Found->second;
    if (IsNew) {
      Rows.emplace_back(nullptr);
      json::Object Row = row(Ty);
      Rows[Index] = std::move(Row);
    }
    return Index;
  }

  json::Array Rows;

private:
  json::Object row(QualType Ty) {
    json::Object Row{
        {"name", json::fixUTF8(Ty.getAsString(AST.getPrintingPolicy()))},
        {"kind", kindOf(Ty)},
        {"size", 0}};
    if (Ty->isPointerOrReferenceType()) {
      Row["size"] = sizeof(uint64_t);
      Row["element"] = indexOf(Ty->getPointeeType());
    } else if (Ty->isObjectType() && !Ty->isIncompleteType()) {
      Row["size"] = AST.getTypeSizeInChars(Ty).getQuantity();
    }
    if (const ArrayType *Array = AST.getAsArrayType(Ty))
      Row["element"] = indexOf(Array->getElementType());
    if (const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
        Class && Class->hasDefinition()) {
      json::Array Fields;
      addFields(*Class, 0, Fields);
      for (const CXXBaseSpecifier &Base : Class->vbases()) {
        const CXXRecordDecl *Virtual = Base.getType()->getAsCXXRecordDecl();
        addFields(*Virtual,
                  AST.toBits(AST.getASTRecordLayout(Class).getVBaseClassOffset(
                      Virtual)),
                  Fields);
      }
      Row["fields"] = std::move(Fields);
    }
    return Row;
  }

  StringRef kindOf(QualType Ty) const {
    if (Ty->isPointerOrReferenceType())
      return "pointer";
    if (Ty->isMemberFunctionPointerType())
      return "method";
    if (Ty->isArrayType())
      return "array";
    if (Ty->isIncompleteType() || !Ty->isObjectType())
      return "opaque";
    if (const RecordDecl *R = Ty->getAsRecordDecl())
      return narrowRealKind(*R).empty() ? "record" : narrowRealKind(*R);
    uint64_t Bits = AST.getTypeSize(Ty);
    if (Ty->isRealFloatingType() && Bits >= 32)
      return Bits == 32 ? "float" : "double";
    if (Ty->isIntegralOrEnumerationType() && Bits <= 64)
      return Ty->isSignedIntegerOrEnumerationType() ? "signed" : "unsigned";
    return "opaque";
  }

  /// A field is its name, its first bit, its width if it has one, and its type.
  void addFields(const CXXRecordDecl &Class, uint64_t Start, json::Array &Out) {
    const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Class);
    if (Layout.hasOwnVFPtr())
      Out.push_back({"vptr", Start, 0, indexOf(AST.UnsignedLongTy)});
    for (const CXXBaseSpecifier &Base : Class.bases())
      if (const CXXRecordDecl *Part = Base.getType()->getAsCXXRecordDecl();
          !Base.isVirtual())
        addFields(*Part, Start + AST.toBits(Layout.getBaseClassOffset(Part)),
                  Out);
    llvm::DenseMap<const FieldDecl *, StringRef> Captured = captureNames(Class);
    for (const FieldDecl *Field : Class.getDefinition()->fields())
      if (!Field->isUnnamedBitField())
        Out.push_back({Captured.lookup_or(Field, Field->getName()).str(),
                       Start + Layout.getFieldOffset(Field->getFieldIndex()),
                       Field->isBitField() ? Field->getBitWidthValue() : 0,
                       indexOf(Field->getType())});
  }

  static llvm::DenseMap<const FieldDecl *, StringRef>
  captureNames(const CXXRecordDecl &Class) {
    llvm::DenseMap<const FieldDecl *, StringRef> Names;
    if (Class.isLambda())
      for (auto [Field, Capture] : llvm::zip(Class.fields(), Class.captures()))
        Names[Field] = Capture.capturesVariable()
                           ? Capture.getCapturedVar()->getName()
                           : "this";
    return Names;
  }

  const ASTContext &AST;
  llvm::DenseMap<QualType, size_t> Indices;
};

} // namespace

std::string describe(const ValueDecl &D) {
  const ASTContext &AST = D.getASTContext();
  TypeTable Types(AST);
  json::Array Values;
  auto Add = [&](const ValueDecl &Value) {
    Values.push_back({Value.getNameAsString(), Types.indexOf(Value.getType())});
  };
  if (const auto *Kernel = dyn_cast<FunctionDecl>(&D))
    for (const ParmVarDecl *Param : Kernel->parameters())
      Add(*Param);
  else
    Add(D);
  Loc Where = locate(AST.getSourceManager(), D.getLocation());
  return llvm::formatv(
      "{0}", json::Value(json::Object{{"file", json::fixUTF8(Where.File)},
                                      {"line", Where.Line},
                                      {"values", std::move(Values)},
                                      {"types", std::move(Types.Rows)}}));
}

} // namespace cuclid::reference
