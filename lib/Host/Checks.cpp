#include "Host/Checks.h"
#include "Frontend/Declarations.h"
#include "Frontend/Transcript.h"
#include "Host/RawTokens.h"
#include "Lower/Naming.h"
#include "cuclid/hash.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;
using llvm::formatv;

namespace cuclid {

using Decls = llvm::SetVector<const NamedDecl *>;

// Each of these functions leaves a check empty where there is nothing to check.

static std::string memberFact(const FieldDecl &Field, StringRef Class,
                              uint64_t Offset) {
  const QualType T = Field.getType();
  // Before `::`, nothing hides a class, and its keyword may not stand.
  Class.consume_front((Field.getParent()->getKindName() + " ").str());
  return formatv("cuclid::shared::member({0}, {1}, &{2}::{3}, {4}, {5}{6})",
                 quoted(tagName(Field.getParent())), quoted(Field.getName()),
                 Class, Field.getName(), Offset,
                 Field.getASTContext().getTypeSize(T) / 8,
                 T->isRealFloatingType()            ? ", cuclid::Sort::Real"
                 : T->isIntegralOrEnumerationType() ? ", cuclid::Sort::Integer"
                                                    : "");
}

static void checkLayout(const CXXRecordDecl &Class, Check &C) {
  const ASTContext &AST = Class.getASTContext();
  if (!Class.isCompleteDefinition() || Class.isLambda() || Class.isEmpty() ||
      Class.isInvalidDecl())
    return;
  std::optional<std::string> Name =
      Speller(AST).type(AST.getCanonicalTagType(&Class));
  if (!Name)
    return;
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Class);
  const int64_t Size = Layout.getSize().getQuantity();
  C.Condition = formatv("sizeof({0}) == {1}", *Name, Size);
  C.Facts.push_back(formatv("cuclid::shared::type<{0}>({1}, {2})", *Name,
                            quoted(tagName(&Class)), Size));
  for (const FieldDecl *Field : Class.fields()) {
    const uint64_t Offset = Layout.getFieldOffset(Field->getFieldIndex()) / 8;
    if (!Field->getIdentifier() || Field->getAccess() != AS_public ||
        Field->isBitField())
      continue;
    // The offsetof macro cannot take a comma; its built-in can.
    if (Offset != 0 && Class.isStandardLayout())
      C.Condition +=
          formatv(" &&\n                __builtin_offsetof({0}, {1}) == {2}",
                  *Name, Field->getName(), Offset);
    if (!Field->getType()->isReferenceType() &&
        AST.getTypeSize(Field->getType()))
      C.Facts.push_back(memberFact(*Field, *Name, Offset));
  }
}

/// Continues \p Hash over an array of numbers, as the host has it in memory.
static uint64_t hashNumbers(const APValue &Value, uint64_t Bytes,
                            uint64_t Hash) {
  if (!Value.isArray()) {
    const uint64_t Bits =
        Value.isInt() ? Value.getInt().getZExtValue()
                      : Value.getFloat().bitcastToAPInt().getZExtValue();
    return hashBytes(&Bits, Bytes, Hash);
  }
  for (unsigned I = 0; I < Value.getArraySize(); ++I)
    Hash = hashNumbers(I < Value.getArrayInitializedElts()
                           ? Value.getArrayInitializedElt(I)
                           : Value.getArrayFiller(),
                       Bytes, Hash);
  return Hash;
}

/// Is it a constant array of numbers, of which the kernels have their own copy?
static bool isTable(const VarDecl &V) {
  const ASTContext &AST = V.getASTContext();
  const QualType Element = AST.getBaseElementType(V.getType());
  return V.isFileVarDecl() && !V.isStaticDataMember() && !isDeviceVariable(V) &&
         V.getType()->isConstantArrayType() && Element.isConstQualified() &&
         !Element.isVolatileQualified() &&
         (Element->isIntegralOrEnumerationType() ||
          Element->isRealFloatingType()) &&
         AST.getTypeSize(Element) <= 64 && V.hasInit() && V.evaluateValue() &&
         V.evaluateValue()->isArray();
}

static void checkTable(const VarDecl &V, Check &C) {
  const ASTContext &AST = V.getASTContext();
  const uint64_t Bytes =
      AST.getTypeSize(AST.getBaseElementType(V.getType())) / 8;
  if (std::optional<std::string> Name = Speller(AST).name(V))
    C.Facts.push_back(formatv(
        "cuclid::shared::table({0}, {1}, {2:x16})", quoted(valueName(&V)),
        *Name, hashNumbers(*V.evaluateValue(), Bytes, EmptyHash)));
}

static void checkEqual(StringRef InText, const std::string &Name,
                       const std::string &Value, Check &C) {
  C.Condition = Name + " == " + Value;
  C.Facts.push_back(formatv("cuclid::shared::constant({0}, {1}, {2})",
                            quoted(InText), Name, Value));
}

static void checkValue(const ValueDecl &D, Check &C) {
  const ASTContext &AST = D.getASTContext();
  APValue Value;
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&D))
    Value = APValue(Enumerator->getInitVal());
  else if (const auto *V = cast<VarDecl>(&D);
           V->hasInit() && V->isUsableInConstantExpressions(AST) &&
           V->evaluateValue())
    Value = *V->evaluateValue();
  std::optional<std::string> Name = Speller(AST).name(D);
  if (!Name)
    return;
  if (Value.isInt() && D.getType()->isScopedEnumeralType())
    Name = "static_cast<long long>(" + *Name + ")";
  if (Value.isInt() && Value.getInt().isRepresentableByInt64())
    checkEqual(valueName(&D), *Name,
               integerLiteral(Value.getInt(), D.getType()), C);
  const bool IsFloat = D.getType()->isSpecificBuiltinType(BuiltinType::Float);
  if (Value.isFloat() && Value.getFloat().isFinite() &&
      (IsFloat || D.getType()->isSpecificBuiltinType(BuiltinType::Double))) {
    SmallString<32> Digits;
    Value.getFloat().toString(Digits);
    checkEqual(
        valueName(&D), *Name,
        formatv("{0}({1}{2})", IsFloat ? "float" : "double", Digits,
                Digits.find_first_of(".E") == StringRef::npos ? ".0" : ""),
        C);
  }
}

static Check checkOf(const NamedDecl &D) {
  Check C{D.getNameAsString(), /*IsMacro=*/false};
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    checkLayout(*Class, C);
  else if (const auto *V = dyn_cast<VarDecl>(&D); V && isTable(*V))
    checkTable(*V, C);
  else if (isa<VarDecl, EnumConstantDecl>(D))
    checkValue(cast<ValueDecl>(D), C);
  return C;
}

/// Empty unless the macro has only ever stood for arithmetic on literals.
static std::string macroValue(const ParsedUnit &Unit, StringRef Name) {
  const MacroDirective *History =
      Unit.PP.getLocalMacroDirectiveHistory(Unit.PP.getIdentifierInfo(Name));
  if (!History || History->getPrevious() || !History->isDefined())
    return "";
  const MacroInfo &Macro = *History->getMacroInfo();
  if (Macro.isFunctionLike() || Macro.tokens_empty() ||
      Unit.AST.getSourceManager().isInSystemHeader(Macro.getDefinitionLoc()))
    return "";
  std::string Value;
  bool WantsOperand = true;
  int Depth = 0;
  for (const Token &T : Macro.tokens()) {
    if (WantsOperand
            ? !T.isOneOf(tok::numeric_constant, tok::l_paren, tok::minus)
            : !T.isOneOf(tok::r_paren, tok::plus, tok::minus, tok::star,
                         tok::slash, tok::lessless))
      return "";
    WantsOperand = !T.isOneOf(tok::numeric_constant, tok::r_paren);
    Depth += int(T.is(tok::l_paren)) - int(T.is(tok::r_paren));
    Value += (T.hasLeadingSpace() && !Value.empty() ? " " : "") +
             Unit.PP.getSpelling(T);
  }
  // Dividing by zero, for an infinity, is not a constant expression.
  if (WantsOperand || Depth != 0 ||
      (StringRef(Value).contains('/') && StringRef(Value).contains('.')))
    return "";
  return Value;
}

static Check macroCheck(const ParsedUnit &Unit, StringRef Name) {
  Check C{Name.str(), /*IsMacro=*/true};
  if (std::string Value = macroValue(Unit, Name); !Value.empty())
    checkEqual(Name, "(" + Name.str() + ")", "(" + Value + ")", C);
  return C;
}

static llvm::SetVector<StringRef> numericMacros(const ParsedUnit &Unit,
                                                const DeviceBodies &Bodies) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  llvm::SetVector<StringRef> Names;
  for (const Token &T : Unit.Preprocessed.Tokens) {
    SourceLocation Where = T.getLocation();
    if (T.isNot(tok::numeric_constant) || Where.isFileID() ||
        Sources.isInSystemHeader(Where) || !Bodies.around(Where))
      continue;
    while (Sources.isMacroArgExpansion(Where))
      Where = Sources.getImmediateSpellingLoc(Where);
    if (Where.isMacroID())
      Names.insert(
          Lexer::getImmediateMacroName(Where, Sources, Unit.AST.getLangOpts()));
  }
  return Names;
}

/// Adds the classes whose objects \p T lets host and device share.
static void addReachable(QualType T, Decls &Classes) {
  while (!T->getPointeeType().isNull() || T->isArrayType())
    T = T->isArrayType() ? T->castAsArrayTypeUnsafe()->getElementType()
                         : T->getPointeeType();
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Classes.insert(Class))
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    addReachable(Base.getType(), Classes);
  for (const FieldDecl *Field : Class->fields())
    addReachable(Field->getType(), Classes);
}

namespace {

struct ConstantFinder : ConstDynamicRecursiveASTVisitor {
  bool VisitDeclRefExpr(const DeclRefExpr *Use) override {
    if (const auto *V = dyn_cast<VarDecl>(Use->getDecl());
        V ? !V->isTemplated() && isTable(*V)
          : isa<EnumConstantDecl>(Use->getDecl()))
      Found.insert(Use->getDecl());
    return true;
  }
  Decls Found;
};

} // namespace

/// To check it, the host compiler would have to instantiate what may be meant
/// for the device alone.
static bool isInInstantiation(const Decl &D) {
  for (const auto *Scope = dyn_cast<DeclContext>(&D) ? cast<DeclContext>(&D)
                                                     : D.getDeclContext();
       Scope; Scope = Scope->getParent())
    if (isa<ClassTemplateSpecializationDecl>(Scope))
      return true;
  return D.isTemplated() || isa<VarTemplateSpecializationDecl>(D);
}

std::vector<Check> checksFor(const ParsedUnit &Unit, const LoweredUnit &Lowered,
                             const DeviceBodies &Bodies) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  Decls Subjects;
  for (const FunctionDecl *Kernel : Unit.Kernels)
    for (const ParmVarDecl *Param : Kernel->parameters())
      addReachable(Param->getType(), Subjects);
  for (const VarDecl *V : Unit.Variables)
    addReachable(V->getType(), Subjects);

  ConstantFinder Used;
  for (const DeviceBodies::Body &Body : Bodies.all())
    if (!Sources.isInSystemHeader(Body.InFile.getBegin()))
      Used.TraverseStmt(Body.Function->getBody());
  Used.Found.insert_range(Lowered.Records);
  Used.Found.insert_range(Lowered.Constants);
  for (const NamedDecl *D : Used.Found)
    if (!isInInstantiation(*D) && !Sources.isInSystemHeader(D->getLocation()))
      Subjects.insert(D);

  std::vector<Check> Checks;
  for (const NamedDecl *D : Subjects)
    if (!isInOurHeader(Unit, D->getLocation()))
      Checks.push_back(checkOf(*D));
  for (StringRef Name : numericMacros(Unit, Bodies))
    Checks.push_back(macroCheck(Unit, Name));
  llvm::erase_if(Checks, [](const Check &C) { return C.Facts.empty(); });
  return Checks;
}

void keepThoseThatHold(std::vector<Check> &Checks, const ParsedUnit &AsHost) {
  llvm::StringSet<> Subjects, Holding;
  auto Key = [](const Check &C) {
    return C.Condition + llvm::join(C.Facts, "");
  };
  for (const Check &C : Checks)
    if (C.IsMacro)
      Holding.insert(Key(macroCheck(AsHost, C.Subject)));
    else
      Subjects.insert(C.Subject);
  forEachDecl(*AsHost.AST.getTranslationUnitDecl(), [&](const Decl &D) {
    if (isa<CXXRecordDecl, VarDecl, EnumConstantDecl>(D) && !D.isTemplated() &&
        Subjects.contains(cast<NamedDecl>(D).getNameAsString()))
      Holding.insert(Key(checkOf(cast<NamedDecl>(D))));
  });
  llvm::erase_if(Checks,
                 [&](const Check &C) { return !Holding.contains(Key(C)); });
}

} // namespace cuclid
