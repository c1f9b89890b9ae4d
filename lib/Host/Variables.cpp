// A device variable stays in the host code as a twin, whose address names it.
#include "Frontend/Declarations.h"
#include "Frontend/Parse.h"
#include "Host/RawTokens.h"
#include "Host/Rewrite.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuclid {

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

/// Without -rdc, each file has its own device variables, whatever their names.
static void keepToFile(Rewrite &R, const VarDecl &V) {
  if (R.Unit.Request.Opts.Relocatable || !V.isFirstDecl() ||
      !V.isExternallyVisible() || V.isStaticDataMember() ||
      isInLinkageDeclaration(V) || isSpecialised(V))
    return;
  const unsigned Start = R.Edits.index(V.getInnerLocStart());
  if (!V.hasExternalStorage())
    R.Edits.insertBefore(Start, "static ");
  else if (V.getDefinition() && !V.isExternC())
    R.Edits.insertBefore(Start,
                         "__attribute__((abi_tag(" + quoted(R.Tag) + "))) ");
}

/// The semicolon that ends the declaration that \p V is part of.
static unsigned endOfDeclaration(const Editor &Edits, const VarDecl &V) {
  unsigned At = Edits.index(V.getLocation());
  for (int Depth = 0; Depth > 0 || Edits[At].isNot(tok::semi); ++At)
    Depth += int(Edits[At].is(tok::l_brace)) - int(Edits[At].is(tok::r_brace));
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
  const std::string Type = "decltype(cuclid_" + Name + ")";
  const unsigned At = R.Edits.index(V.getLocation());
  R.Edits.replace({At, At}, "cuclid_" + Name);

  const bool Relocatable = R.Unit.Request.Opts.Relocatable;
  std::string Reference = " extern " + Type + " &" + Name + ";";
  if (V.isThisDeclarationADefinition()) {
    const bool IsShared =
        !V.isFirstDecl() || (Relocatable && V.isExternallyVisible());
    Reference = llvm::formatv(
        " {0}{1} &{2} = cuclid::managed<{1}>({3}, {4});",
        IsShared ? (V.isInline() ? "inline " : "") : "static ", Type, Name,
        Relocatable ? "nullptr" : "&cuclid::Code",
        quoted(R.ManagedLinkNames.lookup(R.Names.name(V).value_or(""))));
  }
  R.Edits.insertAfter(endOfDeclaration(R.Edits, V), Reference);
}

/// The host has no such object, and must not run its constructor.
static void undefineShared(Rewrite &R, const VarDecl &V) {
  if (V.hasExternalStorage() ||
      !V.getType()->getBaseElementTypeUnsafe()->isRecordType())
    return;
  unsigned At = R.Edits.index(V.getInnerLocStart());
  if (V.getStorageClass() != SC_Static)
    return R.Edits.insertBefore(At, "extern ");
  while (R.Edits[At].isNot(tok::kw_static))
    ++At;
  R.Edits.replace({At, At}, "extern");
}

void rewriteVariable(Rewrite &R, const VarDecl &V) {
  if (!V.isFileVarDecl())
    return;
  if (V.hasAttr<CUDASharedAttr>())
    undefineShared(R, V);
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
