// A device variable stays in the host code as a twin, whose address names it.
#include "Frontend/Declarations.h"
#include "Frontend/Parse.h"
#include "Host/RawTokens.h"
#include "Host/Rewrite.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuclid {

static int braceDepthChange(const Token &T) {
  return int(T.is(tok::l_brace)) - int(T.is(tok::r_brace));
}

static bool isInLinkageDeclaration(const VarDecl &V) {
  const auto *Linkage = dyn_cast<LinkageSpecDecl>(V.getLexicalDeclContext());
  return Linkage && !Linkage->hasBraces();
}

static bool isSpecialised(const VarDecl &V) {
  const VarTemplateDecl *Template = V.getDescribedVarTemplate();
  return isa<VarTemplateSpecializationDecl>(V) ||
         (Template &&
          llvm::any_of(Template->specializations(), [](const auto *Instance) {
            return Instance->isExplicitInstantiationOrSpecialization();
          }));
}

/// Gives \p V this storage class, in place of any that is written.
static void setStorage(Editor &Edits, const VarDecl &V, std::string Storage) {
  const auto [Start, Name] =
      Edits.range({V.getInnerLocStart(), V.getLocation()});
  int Depth = 0;
  for (unsigned At = Start; At != Name; ++At) {
    Depth += braceDepthChange(Edits[At]);
    if (Depth == 0 && Edits[At].isOneOf(tok::kw_static, tok::kw_extern))
      return Edits.replace({At, At}, std::move(Storage));
  }
  Edits.insertBefore(Start, Storage + " ");
}

/// Without -rdc, each file has its own device variables, whatever their names.
static void keepToFile(Rewrite &R, const VarDecl &V) {
  if (!R.Unit.Request.Opts.Relocatable && V.isFirstDecl() &&
      V.isExternallyVisible() && !V.hasExternalStorage() &&
      !V.isStaticDataMember() && !isInLinkageDeclaration(V) &&
      !isSpecialised(V))
    setStorage(R.Edits, V, "static");
}

/// The semicolon that ends the declaration that \p V is part of.
static unsigned endOfDeclaration(const Editor &Edits, const VarDecl &V) {
  unsigned At = Edits.index(V.getLocation());
  for (int Depth = 0; Depth > 0 || Edits[At].isNot(tok::semi); ++At)
    Depth += braceDepthChange(Edits[At]);
  return At;
}

/// The name becomes a reference to the memory that the device uses. The
/// original declaration stays, under another name, to give its type.
static void rewriteManaged(Rewrite &R, const VarDecl &V) {
  if (V.isTemplated() || isSpecialised(V) || V.isStaticDataMember() ||
      V.getQualifier()) {
    R.Diags.report(locate(R.Unit.AST.getSourceManager(), V.getLocation()),
                   Diag::Unsupported,
                   "a __managed__ template, member or qualified name",
                   "define a plain variable inside its namespace");
    return;
  }
  const std::string Name = V.getNameAsString();
  const std::string Type = "decltype(" + (ManagedPrefix + Name) + ")";
  const unsigned At = R.Edits.index(V.getLocation());
  R.Edits.replace({At, At}, ManagedPrefix + Name);

  const bool Relocatable = R.Unit.Request.Opts.Relocatable;
  std::string Reference = " extern " + Type + " &" + Name + ";";
  if (V.isThisDeclarationADefinition()) {
    const bool IsShared =
        !V.isFirstDecl() || (Relocatable && V.isExternallyVisible());
    Reference = llvm::formatv(
        " {0}{1} &{2} = cuclid::managed<{1}>({3}, {4});",
        IsShared ? (V.isInline() ? "inline " : "") : "static ", Type, Name,
        Relocatable ? "cuclid::linkedCode()" : "&cuclid::Code",
        quoted(R.ManagedLinkNames.lookup(R.Names.name(V).value_or(""))));
  }
  R.Edits.insertAfter(endOfDeclaration(R.Edits, V), Reference);
}

void rewriteVariable(Rewrite &R, const VarDecl &V) {
  if (!V.isFileVarDecl())
    return;
  // The host has no such object, and must not run its constructor.
  if (V.hasAttr<CUDASharedAttr>() && !V.hasExternalStorage() &&
      V.getType()->getBaseElementTypeUnsafe()->isRecordType())
    setStorage(R.Edits, V, "extern");
  if (!isDeviceVariable(V))
    return;
  // A library's constants are the same in every file.
  if (!V.getType().isConstQualified() ||
      !R.Unit.AST.getSourceManager().isInSystemHeader(V.getLocation()))
    keepToFile(R, V);
  if (isManaged(V))
    rewriteManaged(R, V);
}

} // namespace cuclid
