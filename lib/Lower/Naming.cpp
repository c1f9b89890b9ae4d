#include "Lower/Naming.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cuclid {
namespace {

struct OperatorWords {
  OverloadedOperatorKind Kind;
  const char *Binary;
  const char *Unary = Binary;
};

constexpr OperatorWords Operators[] = {
    {OO_New, "new"},
    {OO_Delete, "delete"},
    {OO_Array_New, "new_array"},
    {OO_Array_Delete, "delete_array"},
    {OO_Plus, "add", "plus"},
    {OO_Minus, "subtract", "negate"},
    {OO_Star, "multiply", "deref"},
    {OO_Slash, "divide"},
    {OO_Percent, "modulo"},
    {OO_Caret, "xor"},
    {OO_Amp, "and", "address"},
    {OO_Pipe, "or"},
    {OO_Tilde, "complement"},
    {OO_Exclaim, "not"},
    {OO_Equal, "assign"},
    {OO_Less, "less"},
    {OO_Greater, "greater"},
    {OO_PlusEqual, "add_assign"},
    {OO_MinusEqual, "subtract_assign"},
    {OO_StarEqual, "multiply_assign"},
    {OO_SlashEqual, "divide_assign"},
    {OO_PercentEqual, "modulo_assign"},
    {OO_CaretEqual, "xor_assign"},
    {OO_AmpEqual, "and_assign"},
    {OO_PipeEqual, "or_assign"},
    {OO_LessLess, "shift_left"},
    {OO_GreaterGreater, "shift_right"},
    {OO_LessLessEqual, "shift_left_assign"},
    {OO_GreaterGreaterEqual, "shift_right_assign"},
    {OO_EqualEqual, "equal"},
    {OO_ExclaimEqual, "not_equal"},
    {OO_LessEqual, "less_equal"},
    {OO_GreaterEqual, "greater_equal"},
    {OO_Spaceship, "compare"},
    {OO_AmpAmp, "logical_and"},
    {OO_PipePipe, "logical_or"},
    {OO_PlusPlus, "post_increment", "increment"},
    {OO_MinusMinus, "post_decrement", "decrement"},
    {OO_Comma, "comma"},
    {OO_ArrowStar, "member"},
    {OO_Arrow, "arrow"},
    {OO_Call, "call"},
    {OO_Subscript, "at"},
};

/// Joins the parts that are not empty. A name past the limit ends in a hash.
std::string words(ArrayRef<std::string> Parts) {
  constexpr size_t MaxLength = 48, HashLength = 4;
  std::string Name;
  for (StringRef Part : Parts)
    if (!Part.empty())
      Name += Name.empty() ? Part.str() : "_" + Part.ltrim('_').str();
  if (Name.size() <= MaxLength)
    return Name;
  StringRef Start =
      StringRef(Name).take_front(MaxLength - HashLength).rsplit('_').first;
  return Start.str() + "_" +
         llvm::utohexstr(llvm::xxh3_64bits(Name), true, 16)
             .substr(0, HashLength);
}

bool isFromLibrary(const Decl *D) {
  return D->getASTContext().getSourceManager().isInSystemHeader(
      D->getLocation());
}

std::string plainName(const NamedDecl *D) {
  return D->getIdentifier() ? D->getName().str() : "";
}

std::string argumentWords(ArrayRef<TemplateArgument> Args);

std::string argumentWord(const TemplateArgument &Given) {
  switch (Given.getKind()) {
  case TemplateArgument::Type:
    return typeName(Given.getAsType());
  case TemplateArgument::Integral: {
    llvm::APSInt Value = Given.getAsIntegral();
    if (Given.getIntegralType()->isBooleanType())
      return Value.isZero() ? "false" : "true";
    if (const EnumDecl *Enum = Given.getIntegralType()->getAsEnumDecl())
      for (const EnumConstantDecl *Item : Enum->enumerators())
        if (llvm::APSInt::isSameValue(Item->getInitVal(), Value))
          return plainName(Item);
    return (Value.isNegative() ? "minus" : "") +
           llvm::toString(Value.isNegative() ? -Value : Value, 10, false);
  }
  case TemplateArgument::Declaration:
    return plainName(Given.getAsDecl());
  case TemplateArgument::Template:
    return plainName(Given.getAsTemplate().getAsTemplateDecl());
  case TemplateArgument::Pack:
    return argumentWords(Given.pack_elements());
  default:
    return "";
  }
}

std::string argumentWords(ArrayRef<TemplateArgument> Args) {
  return words(llvm::to_vector(llvm::map_range(Args, argumentWord)));
}

/// The variable that a lambda initialises, or else the function it stands in.
std::string lambdaName(const CXXRecordDecl *Closure) {
  const DeclContext *Around = Closure->getDeclContext();
  unsigned Number = 1;
  for (const Decl *Sibling : Around->decls()) {
    if (Sibling == Closure)
      break;
    Number +=
        isa<CXXRecordDecl>(Sibling) && cast<CXXRecordDecl>(Sibling)->isLambda();
  }
  std::string Word = Number > 1 ? "lambda" + llvm::utostr(Number) : "lambda";
  for (const Decl *Sibling : Around->decls())
    if (const auto *V = dyn_cast<VarDecl>(Sibling))
      if (V->hasInit() && V->getType()->getAsCXXRecordDecl() == Closure &&
          isa<LambdaExpr>(V->getInit()->IgnoreUnlessSpelledInSource()))
        return words({plainName(V), "lambda"});
  const auto *F = dyn_cast<FunctionDecl>(Around);
  if (!F)
    return Word;
  const TemplateArgumentList *Args = F->getTemplateSpecializationArgs();
  return words({F->getIdentifier() ? plainName(F) : "inner",
                Args ? argumentWords(Args->asArray()) : "", Word});
}

std::string ownName(const FunctionDecl *F) {
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(F))
    return words({"to", typeName(Conversion->getConversionType())});
  if (isa<CXXDestructorDecl>(F))
    return "destroy";
  if (const IdentifierInfo *Suffix = F->getLiteralIdentifier())
    return words({"literal", Suffix->getName().str()});
  for (const OperatorWords &Row : Operators)
    if (Row.Kind == F->getOverloadedOperator())
      return F->getNumParams() + isa<CXXMethodDecl>(F) == 1 ? Row.Unary
                                                            : Row.Binary;
  return plainName(F);
}

} // namespace

std::string typeName(QualType Ty) {
  Ty = Ty.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  if (const TagDecl *Tag = Ty->getAsTagDecl())
    return tagName(Tag);
  if (Ty->isPointerType())
    return words({typeName(Ty->getPointeeType()), "ptr"});
  if (const ArrayType *Array = Ty->getAsArrayTypeUnsafe())
    return words({typeName(Array->getElementType()), "array"});
  if (!Ty->isBuiltinType())
    return "fn";
  if (Ty->isBooleanType())
    return "bool";
  std::string Name = Ty.getAsString();
  StringRef Rest = Name;
  bool Unsigned = Rest.consume_front("unsigned ");
  return (Unsigned ? "u" : "") + Rest.substr(Rest.find_last_of(" :") + 1).str();
}

std::string tagName(const TagDecl *Tag) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
      Class && Class->isLambda())
    return lambdaName(Class);
  std::string Name = plainName(Tag);
  if (const TypedefNameDecl *Typedef = Tag->getTypedefNameForAnonDecl())
    Name = plainName(Typedef);
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Tag))
    return words({Name, argumentWords(Instance->getTemplateArgs().asArray())});
  if (const auto *Outer = dyn_cast<TagDecl>(Tag->getDeclContext()))
    return words({tagName(Outer), Name.empty() ? "part" : Name});
  return Name.empty() ? "unnamed" : Name;
}

std::string functionName(const FunctionDecl *F) {
  std::string Owner;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
    Owner = tagName(Method->getParent());
  else if (F->isOverloadedOperator())
    Owner = F->param_empty() || F->getOverloadedOperator() <= OO_Array_Delete
                ? "operator"
                : typeName(F->getParamDecl(0)->getType());
  else if (F->isInStdNamespace())
    Owner = "std";
  const TemplateArgumentList *Args = F->getTemplateSpecializationArgs();
  // A library's members and operators have template arguments that say little.
  if (isFromLibrary(F) && Owner != "std" && !Owner.empty())
    Args = nullptr;
  return words({Owner, ownName(F), Args ? argumentWords(Args->asArray()) : ""});
}

std::string overloadSuffix(const FunctionDecl *F) {
  SmallVector<std::string> Parts;
  if (const auto *Space = dyn_cast<NamespaceDecl>(F->getDeclContext());
      Space && !isFromLibrary(F))
    Parts.push_back(plainName(Space));
  bool NamedForFirst = F->isOverloadedOperator() && !isa<CXXMethodDecl>(F);
  if (!F->isTemplateInstantiation() || !F->getPrimaryTemplate())
    for (const ParmVarDecl *Param : F->parameters().drop_front(NamedForFirst))
      Parts.push_back(typeName(Param->getType()));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F);
      Method && Method->isConst() &&
      llvm::any_of(Method->getParent()->lookup(F->getDeclName()),
                   [](const NamedDecl *Other) {
                     const auto *Twin = dyn_cast_or_null<CXXMethodDecl>(
                         Other->getAsFunction());
                     return Twin && !Twin->isConst();
                   }))
    Parts.emplace_back("const");
  return words(Parts);
}

std::string valueName(const ValueDecl *Value) {
  const DeclContext *Around = Value->getDeclContext();
  if (const auto *Enum = dyn_cast<EnumDecl>(Around); Enum && !Enum->isScoped())
    Around = Enum->getDeclContext();
  const auto *Owner = dyn_cast<TagDecl>(Around);
  const auto *Instance = dyn_cast<VarTemplateSpecializationDecl>(Value);
  return words(
      {Owner ? tagName(Owner) : "", plainName(Value),
       Instance ? argumentWords(Instance->getTemplateArgs().asArray()) : ""});
}

std::string sourceName(const NamedDecl *Named) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Named);
      Method && Method->getParent()->isLambda())
    return "a lambda";
  PrintingPolicy Policy = Named->getASTContext().getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Named->getNameForDiagnostic(OS, Policy, true);
  return Name;
}

std::optional<StringRef> annotation(const Decl *D) {
  for (const auto *Note : D->specific_attrs<AnnotateAttr>())
    if (StringRef Text = Note->getAnnotation(); Text.consume_front("cuclid:"))
      return Text;
  return std::nullopt;
}

} // namespace cuclid
