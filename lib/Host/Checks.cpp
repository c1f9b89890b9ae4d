#include "Host/Checks.h"
#include "Frontend/Declarations.h"
#include "Frontend/Transcript.h"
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

// Each of the conditions is empty where there is nothing to check.

static std::string layoutCondition(const CXXRecordDecl &Class) {
  const ASTContext &AST = Class.getASTContext();
  if (!Class.isCompleteDefinition() || Class.isLambda() || Class.isEmpty() ||
      Class.isInvalidDecl())
    return "";
  std::optional<std::string> Name =
      Speller(AST).type(AST.getCanonicalTagType(&Class));
  if (!Name)
    return "";
  const ASTRecordLayout &Layout = AST.getASTRecordLayout(&Class);
  std::string Condition =
      formatv("sizeof({0}) == {1}", *Name, Layout.getSize().getQuantity());
  // The offsetof macro cannot take a comma; its built-in can.
  for (const FieldDecl *Field : Class.fields())
    if (uint64_t Bits = Layout.getFieldOffset(Field->getFieldIndex());
        Bits != 0 && Class.isStandardLayout() && Field->getIdentifier() &&
        Field->getAccess() == AS_public && !Field->isBitField())
      Condition +=
          formatv(" &&\n                __builtin_offsetof({0}, {1}) == {2}",
                  *Name, Field->getName(), Bits / 8);
  return Condition;
}

static std::string valueCondition(const ValueDecl &D) {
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
    return "";
  if (Value.isInt() && D.getType()->isScopedEnumeralType())
    Name = "static_cast<long long>(" + *Name + ")";
  if (Value.isInt() && Value.getInt().isRepresentableByInt64())
    return *Name + " == " + integerLiteral(Value.getInt(), D.getType());
  const bool IsFloat = D.getType()->isSpecificBuiltinType(BuiltinType::Float);
  if (Value.isFloat() && Value.getFloat().isFinite() &&
      (IsFloat || D.getType()->isSpecificBuiltinType(BuiltinType::Double))) {
    SmallString<32> Digits;
    Value.getFloat().toString(Digits);
    return formatv("{0} == {1}({2}{3})", *Name, IsFloat ? "float" : "double",
                   Digits,
                   Digits.find_first_of(".E") == StringRef::npos ? ".0" : "");
  }
  return "";
}

static std::string condition(const NamedDecl &D) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&D))
    return layoutCondition(*Class);
  return isa<VarDecl, EnumConstantDecl>(D) ? valueCondition(cast<ValueDecl>(D))
                                           : "";
}

/// For a macro that has only ever stood for arithmetic on literals.
static std::string macroCondition(const ParsedUnit &Unit, StringRef Name) {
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
  return formatv("({0}) == ({1})", Name, Value);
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

struct EnumeratorFinder : ConstDynamicRecursiveASTVisitor {
  bool VisitDeclRefExpr(const DeclRefExpr *Use) override {
    if (isa<EnumConstantDecl>(Use->getDecl()))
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

  EnumeratorFinder Used;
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
      Checks.push_back({D->getNameAsString(), false, condition(*D)});
  for (StringRef Name : numericMacros(Unit, Bodies))
    Checks.push_back({Name.str(), true, macroCondition(Unit, Name)});
  llvm::erase_if(Checks, [](const Check &C) { return C.Condition.empty(); });
  return Checks;
}

void keepThoseThatHold(std::vector<Check> &Checks, const ParsedUnit &AsHost) {
  llvm::StringSet<> Subjects, Holding;
  for (const Check &C : Checks)
    if (C.IsMacro)
      Holding.insert(macroCondition(AsHost, C.Subject));
    else
      Subjects.insert(C.Subject);
  forEachDecl(*AsHost.AST.getTranslationUnitDecl(), [&](const Decl &D) {
    if (isa<CXXRecordDecl, VarDecl, EnumConstantDecl>(D) && !D.isTemplated() &&
        Subjects.contains(cast<NamedDecl>(D).getNameAsString()))
      Holding.insert(condition(cast<NamedDecl>(D)));
  });
  llvm::erase_if(
      Checks, [&](const Check &C) { return !Holding.contains(C.Condition); });
}

} // namespace cuclid
