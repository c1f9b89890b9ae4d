#include "Host/DeviceBodies.h"
#include "Frontend/Declarations.h"
#include "Host/RawTokens.h"
#include "Host/Rewrite.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuclid {

DeviceBodies::DeviceBodies(const ParsedUnit &Unit)
    : Sources(Unit.AST.getSourceManager()) {
  forEachDecl(*Unit.AST.getTranslationUnitDecl(), [&](const Decl &D) {
    const auto *F = dyn_cast<FunctionDecl>(&D);
    if (!F || !F->doesThisDeclarationHaveABody() || !F->getBody() ||
        F->isTemplateInstantiation() ||
        !(F->hasAttr<CUDAGlobalAttr>() || F->hasAttr<CUDADeviceAttr>()))
      return;
    SourceRange Range =
        Sources.getExpansionRange(F->getBody()->getSourceRange()).getAsRange();
    if (Range.isValid() && !around(Range.getBegin()))
      ByStart.insert({Range.getBegin(), {F, Range}});
  });
}

const DeviceBodies::Body *DeviceBodies::around(SourceLocation Where) const {
  Where = Sources.getExpansionLoc(Where);
  auto Next = ByStart.upper_bound(Where);
  if (Next == ByStart.begin())
    return nullptr;
  const Body &Before = std::prev(Next)->second;
  return Before.InFile.getEnd() < Where ? nullptr : &Before;
}

/// Might this text, which the parse may have skipped, matter outside the
/// function that it is in, or, if that function \p Stays, need an edit?
static bool matters(const ParsedUnit &Unit, SourceRange Range, bool Stays) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  auto IsUserMacro = [&](StringRef Name) {
    const MacroDirective *Macro =
        Unit.PP.getLocalMacroDirectiveHistory(Unit.PP.getIdentifierInfo(Name));
    return Macro && Macro->getLocation().isValid() &&
           !Sources.isInSystemHeader(Macro->getLocation());
  };
  return llvm::any_of(
      rawTokens(Lexer::getSourceText(CharSourceRange::getCharRange(Range),
                                     Sources, Unit.AST.getLangOpts())),
      [&](const RawToken &T) {
        if (llvm::is_contained({"define", "undef", "include"}, T.Text))
          return true;
        return Stays && T.Text != "__CUDA_ARCH__" &&
               (T.Text == "<<<" || T.Text == "__device__" ||
                (T.Kind == tok::raw_identifier && IsUserMacro(T.Text)));
      });
}

bool hostSeesOtherCode(const ParsedUnit &Unit, const DeviceBodies &Bodies) {
  return llvm::any_of(Unit.Preprocessed.ArchUses, [&](SourceLocation Use) {
    if (isInOurHeader(Unit, Use))
      return false;
    const DeviceBodies::Body *Body = Bodies.around(Use);
    // What a lambda captures depends on what its body names.
    return !Body || isLambdaCallOperator(Body->Function) ||
           matters(Unit, Body->InFile, !losesBody(*Body->Function));
  });
}

} // namespace cuclid
