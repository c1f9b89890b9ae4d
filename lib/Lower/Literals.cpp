// Literals as the author spelt them, and constants by their macros' names.
#include "Lower/FunctionLowering.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuclid {

/// The token at \p Where as C99 would have it; empty if it has no such form.
static std::string spelling(const ASTContext &AST, const Expr *E,
                            const ir::Type *Ty) {
  const SourceManager &SM = AST.getSourceManager();
  SmallString<32> Buffer;
  if (E->getBeginLoc().isInvalid())
    return "";
  std::string Text = Lexer::getSpelling(SM.getSpellingLoc(E->getBeginLoc()),
                                        Buffer, SM, AST.getLangOpts())
                         .str();
  if (isa<CharacterLiteral>(E))
    return Text.starts_with("'") && Ty->Bits == 8 && llvm::isASCII(Text) ? Text
                                                                         : "";
  // The compiler makes literals too, at tokens that say something else.
  if (Text.empty() ||
      !(llvm::isDigit(Text[0]) || (Text[0] == '.' && Text.size() > 1)) ||
      StringRef(Text).starts_with_insensitive("0b") ||
      Text.find('_') != std::string::npos)
    return "";
  llvm::erase(Text, '\'');
  if (Ty->isFloat())
    return StringRef(Text).rtrim("lL").str();
  uint64_t Value = 0;
  if (StringRef(Text).rtrim("uUlL").getAsInteger(0, Value) ||
      Value != cast<IntegerLiteral>(E)->getValue().getZExtValue())
    return "";
  // OpenCL's long is 64 bits wide, and its long long is reserved for 128.
  if (size_t At = StringRef(Text).find_insensitive("ll"); At != StringRef::npos)
    Text.erase(At, 1);
  return Text;
}

ir::Expr *FunctionLowering::literal(const Expr *E) {
  if (const auto *Name = dyn_cast<PredefinedExpr>(E))
    E = Name->getFunctionName();
  if (const auto *Text = dyn_cast<StringLiteral>(E)) {
    if (Text->getCharByteWidth() != 1)
      return unsupported(E);
    Node String = B.string(Text->getBytes());
    String->Ty = typeOf(E);
    return String;
  }
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr,
          CXXScalarValueInitExpr>(E) &&
      !E->getType()->isMemberDataPointerType())
    return E->getType()->isVoidType() ? B.after({}, nullptr)
                                      : B.zero(typeOf(E));

  // sizeof, traits and the like are the host compiler's answers.
  Node Value = E->containsErrors() ? nullptr : Unit.evaluate(E);
  if (!Value)
    return unsupported(E);
  if (isa<IntegerLiteral, FloatingLiteral, CharacterLiteral>(E))
    Value->Text = spelling(AST, E, Value->Ty);
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
      Size && Size->getKind() == UETT_SizeOf && Size->isArgumentType())
    Unit.succeeds([&] {
      const ir::Type *Measured = Unit.type(Size->getTypeOfArgument());
      // A pointer's size may depend on its space.
      if (Measured->size() == Value->Bits && !Measured->holdsPointer())
        Value->Measured = Measured;
    });
  return Value;
}

/// The outermost object-like macro whose expansion is exactly \p Range: where
/// its name stands, and where its body does.
static std::pair<SourceLocation, SourceLocation>
macroOf(SourceRange Range, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  SourceLocation Begin = Range.getBegin(), End = Range.getEnd();
  std::pair<SourceLocation, SourceLocation> Found;
  while (Begin.isMacroID() && End.isMacroID()) {
    if (SM.isMacroArgExpansion(Begin) && SM.isMacroArgExpansion(End)) {
      Begin = SM.getImmediateSpellingLoc(Begin);
      End = SM.getImmediateSpellingLoc(End);
      continue;
    }
    auto Length = static_cast<int>(Lexer::MeasureTokenLength(
        SM.getSpellingLoc(End), SM, AST.getLangOpts()));
    CharSourceRange Use = SM.getImmediateExpansionRange(Begin);
    if (SM.getFileID(Begin) != SM.getFileID(End) ||
        Use.getBegin() != Use.getEnd() || !SM.isMacroBodyExpansion(Begin) ||
        !SM.isAtStartOfImmediateMacroExpansion(Begin) ||
        !SM.isAtEndOfImmediateMacroExpansion(End.getLocWithOffset(Length)))
      break;
    Found = {Use.getBegin(), SM.getSpellingLoc(Begin)};
    Begin = End = Use.getBegin();
  }
  return Found;
}

ir::Expr *FunctionLowering::asMacro(const Expr *E, Node Value) {
  static constexpr llvm::StringLiteral InOpenCL[] = {
      "FLT_MAX",     "FLT_MIN",   "FLT_EPSILON", "DBL_MAX",  "DBL_MIN",
      "DBL_EPSILON", "INT_MAX",   "INT_MIN",     "UINT_MAX", "LONG_MAX",
      "LONG_MIN",    "ULONG_MAX", "M_PI",        "M_E",      "INFINITY"};
  if (!E->getExprLoc().isMacroID() || isa<ImplicitCastExpr, FullExpr>(E) ||
      !UnitLowering::isConstantTree(Value))
    return Value;
  auto [Use, Body] = macroOf(E->getSourceRange(), AST);
  if (Use.isInvalid())
    return Value;
  const SourceManager &SM = AST.getSourceManager();
  SmallString<32> Buffer;
  StringRef Name =
      Lexer::getSpelling(SM.getSpellingLoc(Use), Buffer, SM, AST.getLangOpts());
  if (Name.starts_with("__") || Name == "NULL" ||
      (Value->Named && Value->Named->Name == Name))
    return Value;
  bool IsStandard =
      SM.isInSystemHeader(Body) || SM.isWrittenInBuiltinFile(Body);
  if (Node Same = IsStandard && llvm::is_contained(InOpenCL, Name)
                      ? Unit.evaluate(E)
                      : nullptr) {
    Same->Text = Name;
    return Same;
  }
  // No pass looks inside a constant, so it must be right as it stands.
  if (ir::contains(Value, [](const ir::Expr *Part) {
        return Part->Measured ||
               (ir::isShift(Part->Operator) && !ir::integerValue(Part));
      }))
    return Value;
  Value->Implicit = false;
  return Unit.named(Name, Value, Body);
}

} // namespace cuclid
