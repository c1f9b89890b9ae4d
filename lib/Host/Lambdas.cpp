// The device reads a closure with Clang's layout, and the table must name its
// type. So the host's lambda lists its captures in Clang's order, and is
// wrapped in a type that has a name:
//
//   [=] __device__(int i) { y[i] += a; }
//   cuclid::deviceLambda<cuclid::Site<0x1c4f02aa>>([y, a] {})
#include "Host/Rewrite.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuclid {

static std::string implicitCaptures(const CXXRecordDecl &Closure) {
  std::vector<std::string> Names;
  for (const LambdaCapture &Capture : Closure.captures()) {
    if (Capture.isExplicit() || Capture.capturesVLAType())
      continue;
    Names.push_back(Capture.capturesThis()
                        ? "this"
                        : (Capture.getCaptureKind() == LCK_ByRef ? "&" : "") +
                              Capture.getCapturedVar()->getNameAsString());
  }
  return llvm::join(Names, ", ");
}

static void listCaptures(Rewrite &R, const LambdaExpr &Lambda) {
  ArrayRef<const CXXRecordDecl *> Closures =
      R.Closures[placeOf(*Lambda.getLambdaClass())];
  if (Lambda.getCaptureDefault() == LCD_None || Closures.empty())
    return;
  const std::string Added = implicitCaptures(*Closures.front());
  if (llvm::any_of(Closures, [&](const CXXRecordDecl *Other) {
        return implicitCaptures(*Other) != Added;
      }))
    R.Diags.report(locate(R.Unit.AST.getSourceManager(), Lambda.getBeginLoc()),
                   Diag::CapturesVary);

  const auto [Open, Close] = R.Edits.range(Lambda.getIntroducerRange());
  const unsigned Default = Open + 1;
  if (Default + 1 == Close)
    return R.Edits.replace({Default, Default}, Added);
  R.Edits.replace({Default, Default + 1}, "");
  if (!Added.empty())
    R.Edits.insertBefore(Close, ", " + Added);
}

/// A site needs a name for each template parameter around it.
static bool isUnderAuto(const CXXRecordDecl &Closure) {
  for (const DeclContext *Scope = Closure.getParent(); Scope;
       Scope = Scope->getParent())
    if (const auto *F = dyn_cast<FunctionDecl>(Scope))
      if (const FunctionTemplateDecl *Template =
              F->getDescribedFunctionTemplate())
        if (isLambdaCallOperator(F) || Template->isAbbreviated())
          return true;
  return false;
}

/// The site as the lambda's own scope spells it. Speller has the other side.
static std::string site(Rewrite &R, const CXXRecordDecl &Closure) {
  std::string Site = "cuclid::Site<" + placeOf(Closure);
  const FunctionDecl *Function = enclosingFunction(Closure);
  if (!Function)
    return Site + ">";
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      Method && Method->getParent()->isDependentContext())
    Site += ", " + Method->getParent()->getNameAsString();
  const FunctionTemplateDecl *Template =
      Function->getDescribedFunctionTemplate();
  if (!Template)
    return Site + ">";
  for (auto [Position, Param] :
       llvm::enumerate(*Template->getTemplateParameters())) {
    const char *Form = isa<TemplateTypeParmDecl>(Param) ? ", {0}"
                       : isa<NonTypeTemplateParmDecl>(Param)
                           ? ", cuclid::ValueArgument<decltype({0}), {0}>"
                           : ", cuclid::TemplateArgument<{0}>";
    Site += llvm::formatv(Form, R.nameOf(*Param, Position));
    if (Param->isParameterPack())
      Site += "...";
  }
  return Site + ">";
}

bool rewriteLambda(Rewrite &R, const LambdaExpr &Lambda) {
  const CXXRecordDecl &Closure = *Lambda.getLambdaClass();
  const CXXMethodDecl &Call = *Lambda.getCallOperator();
  const auto *Device = Call.getAttr<CUDADeviceAttr>();
  const bool IsNamed = R.Names.namedLambda(Closure.getLocation());
  if (!IsNamed && (!Device || Device->isImplicit()))
    return true;

  listCaptures(R, Lambda);
  const bool RunsOnHost = Call.hasAttr<CUDAHostAttr>();
  if (RunsOnHost && !IsNamed)
    return true;

  if (isUnderAuto(Closure))
    R.Diags.report(locate(R.Unit.AST.getSourceManager(), Lambda.getBeginLoc()),
                   Diag::Unsupported,
                   "a device lambda in a generic lambda or a function with "
                   "'auto' parameters",
                   "move it into a function template");
  const auto [Start, End] = R.Edits.range(Lambda.getSourceRange());
  const bool IsCallable = isCallableOnHost(Closure);
  R.Edits.insertBefore(Start, llvm::formatv("cuclid::{0}Lambda<{1}>(",
                                            !IsCallable  ? "device"
                                            : RunsOnHost ? "callable"
                                                         : "typed",
                                            site(R, Closure)));
  if (!IsCallable)
    R.Edits.replace(
        {R.Edits.index(Lambda.getIntroducerRange().getEnd()) + 1, End}, " {}");
  else if (!RunsOnHost)
    R.removeBody(Call);
  R.Edits.insertAfter(End, ")");
  return IsCallable && RunsOnHost;
}

} // namespace cuclid
