#include "Frontend/Declarations.h"
#include "Frontend/Parse.h"
#include "Host/Rewrite.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuclid {

void rewriteLaunch(Rewrite &R, const CUDAKernelCallExpr &Launch,
                   bool IsPlaced) {
  using Edit = Editor::Edit;
  Editor &Edits = R.Edits;
  const auto [Open, Close] = Edits.range(Launch.getConfig()->getSourceRange());
  const auto [Start, End] = Edits.range(Launch.getSourceRange());
  const TokenRange Callee{Start, Open - 1};
  const std::string Opening =
      IsPlaced ? "(cuclid::PlacedConfig(" : "(cuclid::Config(";
  const std::string Middle = "), " + Edits.text(Callee);

  std::vector<CharSourceRange> Spelt = Edits.spellingInMacro(
      Open, {Callee, {Start, Open}, {Close, Close}, {End, End}});
  if (Spelt.empty()) {
    Edits.replace({Start, Open}, Opening);
    Edits.replace({Close, Close}, Middle);
    Edits.insertAfter(End, ")");
    return;
  }
  Edits.editInMacro({Edit::Instead, {Start, Open}, Opening}, Spelt[1], Opening);
  Edits.editInMacro({Edit::Instead, {Close, Close}, Middle}, Spelt[2],
                    "), " + oneLine(R.Unit, Spelt[0]));
  Spelt[3].setBegin(Spelt[3].getEnd());
  Edits.editInMacro({Edit::After, {End, End}, ")"}, Spelt[3], ")");
}

bool isOfThrustOrCub(const Decl &D) {
  const DeclContext *Top = D.getDeclContext();
  while (Top->getParent() && !Top->getParent()->isTranslationUnit())
    Top = Top->getParent();
  const auto *Space = dyn_cast<NamespaceDecl>(Top);
  return Space && llvm::is_contained({"thrust", "cub"}, Space->getName());
}

static bool mayLaunch(const Rewrite &R, const NamedDecl *Callee) {
  constexpr llvm::StringLiteral Launchers[] = {
      "cudaLaunchKernel",
      "cudaLaunchKernelEx",
      "cudaLaunchKernelExC",
      "cudaLaunchCooperativeKernel",
      "cudaGraphAddKernelNode",
      "cudaGraphKernelNodeSetParams",
      "cudaGraphExecKernelNodeSetParams"};
  const FunctionDecl *F = Callee->getUnderlyingDecl()->getAsFunction();
  if (!F || !F->getIdentifier() || F->isConstexpr() || F->isCXXInstanceMember())
    return false;
  return isOfThrustOrCub(*F) || (llvm::is_contained(Launchers, F->getName()) &&
                                 isInOurHeader(R.Unit, F->getLocation()));
}

void placeLaunchCall(Rewrite &R, const CallExpr &Call) {
  llvm::SmallVector<const NamedDecl *> Callees;
  if (const auto *Set = dyn_cast<OverloadExpr>(Call.getCallee()))
    llvm::append_range(Callees, Set->decls());
  else if (const FunctionDecl *Callee = Call.getDirectCallee())
    Callees.push_back(Callee);
  if (Callees.empty() || !llvm::all_of(Callees, [&](const NamedDecl *Each) {
        return mayLaunch(R, Each);
      }))
    return;
  const auto [Start, End] = R.Edits.range(Call.getSourceRange());
  R.Edits.insertBefore(Start, "(cuclid::Placed(), ");
  R.Edits.insertAfter(End, ")");
}

} // namespace cuclid
