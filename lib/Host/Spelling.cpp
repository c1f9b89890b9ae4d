#include "Host/Spelling.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using llvm::formatv;

namespace cuclid {

const FunctionDecl *enclosingFunction(const CXXRecordDecl &Closure) {
  const DeclContext *Scope = Closure.getDeclContext();
  while (const auto *Method = dyn_cast<CXXMethodDecl>(Scope)) {
    if (!Method->getParent()->isLambda())
      break;
    Scope = Method->getParent()->getDeclContext();
  }
  return dyn_cast<FunctionDecl>(Scope);
}

std::string placeOf(const CXXRecordDecl &Closure) {
  const SourceManager &Sources = Closure.getASTContext().getSourceManager();
  std::string Key;
  auto Add = [&](SourceLocation Where) {
    Where = Sources.getSpellingLoc(Where);
    if (Sources.isWrittenInScratchSpace(Where))
      return;
    Key += formatv("{0}:{1}:{2} ",
                   llvm::sys::path::filename(Sources.getFilename(Where)),
                   Sources.getSpellingLineNumber(Where),
                   Sources.getSpellingColumnNumber(Where));
  };
  // One spelling makes many lambdas, through macros and repeated includes.
  SourceLocation Where = Closure.getLocation();
  for (; Where.isMacroID();
       Where = Sources.getImmediateExpansionRange(Where).getBegin())
    Add(Where);
  Add(Where);
  if (const FunctionDecl *Function = enclosingFunction(Closure)) {
    if (Function->isTemplateInstantiation())
      if (const auto *Pattern = Function->getTemplateInstantiationPattern())
        Function = Pattern;
    Key += Function->getQualifiedNameAsString();
    for (const ParmVarDecl *Param : Function->parameters())
      Key += Param->getType().getCanonicalType().getAsString();
  }
  return formatv("{0:x8}", uint32_t(llvm::xxh3_64bits(Key)));
}

bool isCallableOnHost(const CXXRecordDecl &Closure) {
  const CXXMethodDecl *Call = Closure.getLambdaCallOperator();
  return !Closure.isGenericLambda() &&
         (Call->hasAttr<CUDAHostAttr>() ||
          !Call->getDeclaredReturnType()->getContainedAutoType());
}

std::string integerLiteral(const llvm::APSInt &Value, QualType T) {
  static constexpr std::pair<BuiltinType::Kind, StringRef> Suffixes[] = {
      {BuiltinType::UInt, "u"},
      {BuiltinType::Long, "l"},
      {BuiltinType::ULong, "ul"},
      {BuiltinType::LongLong, "ll"},
      {BuiltinType::ULongLong, "ull"}};
  if (T->isBooleanType())
    return Value.isZero() ? "false" : "true";
  // The digits of the least value overflow before the minus applies.
  if (Value.isSigned() && Value.isMinSignedValue())
    return "(" + integerLiteral(++llvm::APSInt(Value), T) + " - 1)";
  std::string Digits = llvm::toString(Value, 10);
  for (auto [Kind, Suffix] : Suffixes)
    if (T->isSpecificBuiltinType(Kind))
      return Digits + Suffix.str();
  return Value.isRepresentableByInt64() ? Digits : Digits + "u";
}

std::optional<std::string> Speller::checked(std::string Text) {
  if (std::exchange(Failed, false))
    return std::nullopt;
  return Text;
}

std::optional<std::string> Speller::type(QualType T) {
  return checked(spell(T));
}

std::optional<std::string> Speller::name(const NamedDecl &D) {
  return checked(spell(D));
}

const NamespaceDecl *hiddenNamespace(const FunctionDecl &F) {
  const auto *Space =
      dyn_cast<NamespaceDecl>(F.getDeclContext()->getRedeclContext());
  if (!Space || !Space->isAnonymousNamespace() || Space->isInline())
    return nullptr;
  const DeclContext *Outside = Space->getParent()->getRedeclContext();
  return Outside->lookup(F.getDeclName()).empty() ? nullptr : Space;
}

static bool needsSignature(const FunctionDecl &F) {
  const FunctionTemplateDecl *Template = F.getPrimaryTemplate();
  return (Template && Template->getTemplateParameters()->hasParameterPack()) ||
         hiddenNamespace(F) ||
         !F.getDeclContext()
              ->getRedeclContext()
              ->lookup(F.getDeclName())
              .isSingleResult();
}

std::optional<std::string> Speller::address(const ValueDecl &D) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  if (!F)
    return checked("cuclid::variable(" + spell(D) + ")");
  std::string Signature =
      needsSignature(*F) ? "<" + spell(F->getType()) + ">" : "";
  return checked("cuclid::kernel" + Signature + "(" + spell(D) + ")");
}

static std::string qualifiers(Qualifiers Q) {
  return std::string(Q.hasConst() ? "const " : "") +
         (Q.hasVolatile() ? "volatile " : "") +
         (Q.hasRestrict() ? "__restrict__ " : "");
}

std::string Speller::spellFunction(const FunctionProtoType &F,
                                   const std::string &Inner) {
  std::vector<std::string> Params;
  for (QualType Param : F.getParamTypes())
    Params.push_back(spell(Param));
  if (F.isVariadic())
    Params.emplace_back("...");
  static constexpr StringRef References[] = {"", "&", "&&"};
  return spell(F.getReturnType(),
               formatv("{0}({1}){2}{3}{4}", Inner, llvm::join(Params, ", "),
                       qualifiers(F.getMethodQuals()),
                       References[F.getRefQualifier()],
                       F.isNothrow() ? " noexcept" : ""));
}

/// A declarator is written inside out: \p Inner is the part already done.
std::string Speller::spell(QualType T, const std::string &Inner) {
  T = T.getCanonicalType();
  if (const ArrayType *Array = AST.getAsArrayType(T)) {
    const auto *Sized = dyn_cast<ConstantArrayType>(Array);
    return spell(Array->getElementType(),
                 Inner + "[" +
                     (Sized ? llvm::utostr(Sized->getZExtSize()) : "") + "]");
  }
  if (const auto *Function = T->getAs<FunctionProtoType>())
    return spellFunction(*Function, Inner);

  const std::string Quals = qualifiers(T.getQualifiers());
  if (QualType Pointee = T->getPointeeType(); !Pointee.isNull()) {
    std::string Sign = T->isLValueReferenceType()   ? "&"
                       : T->isRValueReferenceType() ? "&&"
                                                    : "*";
    if (const auto *Member = T->getAs<MemberPointerType>())
      Sign = spell(*Member->getMostRecentCXXRecordDecl()) + "::*";
    std::string Outer = StringRef(Sign + Quals + Inner).rtrim().str();
    bool Binds = Pointee->isArrayType() || Pointee->isFunctionType() ||
                 T->isMemberPointerType();
    return spell(Pointee, Binds ? "(" + Outer + ")" : Outer);
  }
  std::string Base;
  if (const TagDecl *Tag = T->getAsTagDecl())
    Base = spellTag(*Tag);
  else if (T->isNullPtrType())
    Base = "decltype(nullptr)";
  else
    Base = T.getUnqualifiedType().getAsString(AST.getPrintingPolicy());
  return Quals + Base + (Inner.empty() ? "" : " ") + Inner;
}

std::string Speller::spellTag(const TagDecl &Tag) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Tag);
      Class && Class->isLambda())
    return spellClosure(*Class);
  // A function or variable of the same name hides a class.
  bool IsHidden = Tag.getIdentifier() &&
                  llvm::any_of(Tag.getDeclContext()->getRedeclContext()->lookup(
                                   Tag.getDeclName()),
                               llvm::IsaPred<ValueDecl, FunctionTemplateDecl>);
  return (IsHidden ? Tag.getKindName().str() + " " : "") + spell(Tag);
}

std::string Speller::spellClosure(const CXXRecordDecl &Closure) {
  Lambdas.insert(Closure.getLocation());
  std::string Site = placeOf(Closure);
  const FunctionDecl *Function = enclosingFunction(Closure);
  if (Function && Function->isTemplateInstantiation()) {
    const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Pattern);
        Method && Method->getParent()->isDependentContext())
      Site += ", " + spell(*cast<CXXRecordDecl>(Function->getParent()));
    if (const auto *Arguments = Function->getTemplateSpecializationArgs())
      for (const TemplateArgument &Argument : Arguments->asArray())
        Site += spellAsType(Argument);
  }
  std::string Signature;
  if (isCallableOnHost(Closure)) {
    const auto *Call =
        Closure.getLambdaCallOperator()->getType()->castAs<FunctionProtoType>();
    bool RunsOnHost = Closure.getLambdaCallOperator()->hasAttr<CUDAHostAttr>();
    Signature =
        formatv(RunsOnHost ? ", {0}" : ", Typed<{0}>",
                spell(AST.getPointerType(AST.getFunctionType(
                    Call->getReturnType(), Call->getParamTypes(), {}))));
  }
  TypeInfoChars Layout =
      AST.getTypeInfoInChars(AST.getCanonicalTagType(&Closure));
  return formatv("Lambda<Site<{0}>, {1}, {2}{3}>", Site,
                 Layout.Width.getQuantity(), Layout.Align.getQuantity(),
                 Signature);
}

/// As the next arguments of a cuclid::Site, each after a comma.
std::string Speller::spellAsType(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Pack: {
    std::string All;
    for (const TemplateArgument &Element : Argument.pack_elements())
      All += spellAsType(Element);
    return All;
  }
  case TemplateArgument::Type:
    return ", " + spell(Argument);
  case TemplateArgument::Template:
    return ", TemplateArgument<" + spell(Argument) + ">";
  default:
    return formatv(", ValueArgument<{0}, {1}>",
                   spell(Argument.getNonTypeTemplateArgumentType()),
                   spell(Argument));
  }
}

std::string Speller::spell(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return spell(Argument.getAsType());
  case TemplateArgument::Pack:
    return spellList(Argument.pack_elements());
  case TemplateArgument::Template:
    return spell(*Argument.getAsTemplate().getAsTemplateDecl());
  case TemplateArgument::NullPtr:
    return "static_cast<" + spell(Argument.getNullPtrType()) + ">(nullptr)";
  case TemplateArgument::Integral: {
    QualType T = Argument.getIntegralType();
    std::string Literal = integerLiteral(Argument.getAsIntegral(), T);
    bool HasLiterals = T->isBooleanType() || (!T->isEnumeralType() &&
                                              !AST.isPromotableIntegerType(T));
    return HasLiterals ? Literal
                       : "static_cast<" + spell(T) + ">(" + Literal + ")";
  }
  case TemplateArgument::Declaration: {
    const ValueDecl &D = *Argument.getAsDecl();
    if (const auto *Object = dyn_cast<TemplateParamObjectDecl>(&D)) {
      std::string Value = spell(D.getType().getUnqualifiedType());
      llvm::raw_string_ostream OS(Value);
      Object->printAsInit(OS, AST.getPrintingPolicy());
      return Value;
    }
    bool IsAddress = !Argument.getParamTypeForDecl()->isReferenceType() &&
                     !D.getType()->isArrayType();
    return (IsAddress ? "&" : "") + spell(D);
  }
  default: {
    std::string Value;
    llvm::raw_string_ostream OS(Value);
    Argument.print(AST.getPrintingPolicy(), OS, /*IncludeType=*/true);
    return "static_cast<" + spell(Argument.getNonTypeTemplateArgumentType()) +
           ">(" + Value + ")";
  }
  }
}

std::string Speller::spellList(ArrayRef<TemplateArgument> Arguments) {
  std::vector<std::string> Spelt;
  for (const TemplateArgument &Argument : Arguments)
    Spelt.push_back(spell(Argument));
  llvm::erase(Spelt, "");
  return llvm::join(Spelt, ", ");
}

std::string Speller::spellScope(const DeclContext &Scope) {
  if (Scope.isTranslationUnit())
    return "::";
  Failed |= Scope.isFunctionOrMethod();
  const auto *Space = dyn_cast<NamespaceDecl>(&Scope);
  // The host compiler may use another standard library.
  bool IsUnwritten =
      Space ? Space->isAnonymousNamespace() ||
                  (Space->isInline() && Space->isStdNamespace())
            : Scope.isTransparentContext() || Scope.isFunctionOrMethod();
  if (IsUnwritten)
    return spellScope(*Scope.getParent());
  return spell(*cast<NamedDecl>(&Scope)) + "::";
}

std::string Speller::spell(const NamedDecl &D) {
  const NamedDecl *Named = &D;
  const TemplateArgumentList *Arguments = nullptr;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D)) {
    Named = Class->getSpecializedTemplate();
    Arguments = &Class->getTemplateArgs();
  } else if (const auto *Var = dyn_cast<VarTemplateSpecializationDecl>(&D)) {
    Named = Var->getSpecializedTemplate();
    Arguments = &Var->getTemplateArgs();
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    Arguments = Function->getTemplateSpecializationArgs();
  } else if (const auto *Tag = dyn_cast<TagDecl>(&D);
             Tag && Tag->getTypedefNameForAnonDecl()) {
    Named = Tag->getTypedefNameForAnonDecl();
  }
  Failed |= Named->getDeclName().isEmpty() ||
            Named->getAccess() == AS_private ||
            Named->getAccess() == AS_protected;
  std::string Name =
      spellScope(*Named->getDeclContext()) + Named->getNameAsString();
  return Arguments ? Name + "<" + spellList(Arguments->asArray()) + ">" : Name;
}

} // namespace cuclid
