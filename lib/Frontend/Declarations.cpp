#include "Frontend/Declarations.h"
#include "Frontend/Dialect.h"
#include "Frontend/Parse.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace cuclid {

using Visitor = llvm::function_ref<void(Decl &)>;

static void visit(Decl &D, Visitor Visit);

/// Those that the source does not spell out, and that are thus in no scope.
template <class Template>
static void visitInstantiations(Decl &D, Visitor Visit) {
  auto *T = dyn_cast<Template>(&D);
  if (!T || !T->isCanonicalDecl())
    return;
  for (auto *Instance : llvm::to_vector(T->specializations())) {
    TemplateSpecializationKind Kind = Instance->getTemplateSpecializationKind();
    bool IsInScope = std::is_same_v<Template, ClassTemplateDecl>
                         ? isTemplateExplicitInstantiationOrSpecialization(Kind)
                         : Kind == TSK_ExplicitSpecialization;
    if (!IsInScope)
      visit(*Instance, Visit);
  }
}

static void visit(Decl &D, Visitor Visit) {
  if (auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (NamedDecl *Declared = Friend->getFriendDecl())
      visit(*Declared, Visit);
    return;
  }
  Visit(D);
  if (auto *Template = dyn_cast<RedeclarableTemplateDecl>(&D)) {
    visit(*Template->getTemplatedDecl(), Visit);
    visitInstantiations<FunctionTemplateDecl>(D, Visit);
    visitInstantiations<ClassTemplateDecl>(D, Visit);
    visitInstantiations<VarTemplateDecl>(D, Visit);
  } else if (auto *Scope = dyn_cast<DeclContext>(&D)) {
    forEachDecl(*Scope, Visit);
  }
}

void forEachDecl(const DeclContext &Scope, Visitor Visit) {
  for (Decl *D : Scope.noload_decls())
    visit(*D, Visit);
}

Loc locate(const SourceManager &Sources, SourceLocation Where) {
  PresumedLoc Place = Sources.getPresumedLoc(Sources.getFileLoc(Where));
  if (Place.isInvalid())
    return {};
  return {Place.getFilename(), Place.getLine(), Place.getColumn()};
}

bool isInOurHeader(const ParsedUnit &Unit, SourceLocation Where) {
  const SourceManager &Sources = Unit.AST.getSourceManager();
  StringRef File = Sources.getFilename(Sources.getExpansionLoc(Where));
  return File.consume_front(Unit.Request.IncludeDir) && File.starts_with("/");
}

template <class A> static bool hasWritten(const Decl &D) {
  return llvm::any_of(D.specific_attrs<A>(),
                      [](const A *Found) { return !Found->isImplicit(); });
}

bool isDeviceVariable(const VarDecl &V) {
  return !V.hasAttr<CUDASharedAttr>() &&
         (hasWritten<CUDADeviceAttr>(V) || hasWritten<CUDAConstantAttr>(V));
}

bool isManaged(const VarDecl &V) {
  return llvm::any_of(V.specific_attrs<AnnotateAttr>(),
                      [](const AnnotateAttr *A) {
                        return A->getAnnotation() == "cuclid:managed";
                      });
}

static bool isExported(const ParsedUnit &Unit, const FunctionDecl &F) {
  return Unit.Request.Opts.Relocatable && hasWritten<CUDADeviceAttr>(F) &&
         !isDiscardableGVALinkage(Unit.AST.GetGVALinkageForFunction(&F)) &&
         !isInOurHeader(Unit, F.getLocation());
}

/// A library's variables count only if something uses them.
static bool isOwnVariable(const ParsedUnit &Unit, const VarDecl &V) {
  return V.isFileVarDecl() && !isInOurHeader(Unit, V.getLocation()) &&
         (V.isUsed() ||
          !Unit.AST.getSourceManager().isInSystemHeader(V.getLocation()));
}

/// Clang leaves this check to us, so that `__shared__` objects can pass.
static bool needsCode(Sema &S, const VarDecl &V) {
  if (const CXXRecordDecl *Class =
          V.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
      Class &&
      !S.CUDA().isEmptyDestructor(V.getLocation(), Class->getDestructor()))
    return true;
  const Expr *Init = V.getInit();
  if (!Init)
    return false;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init);
      Construct &&
      S.CUDA().isEmptyConstructor(V.getLocation(), Construct->getConstructor()))
    return false;
  return !V.hasConstantInitialization() &&
         !Init->isConstantInitializer(S.Context,
                                      V.getType()->isReferenceType());
}

/// Without -rdc, nvcc takes an `extern` variable that the file does not define
/// for the file's own.
static void defineIfExtern(const ParsedUnit &Unit, VarDecl &V) {
  if (!Unit.Request.Opts.Relocatable && V.hasExternalStorage() &&
      !V.getDefinition() && V.isFirstDecl() && isOwnVariable(Unit, V) &&
      !V.getType()->isIncompleteType() && !V.getType().isConstQualified())
    V.setStorageClass(SC_None);
}

void collectDeviceCode(ParsedUnit &Unit, Diagnostics &Diags) {
  llvm::SetVector<const FunctionDecl *> Kernels, Exported;
  llvm::SetVector<const VarDecl *> Variables;
  forEachDecl(*Unit.AST.getTranslationUnitDecl(), [&](Decl &D) {
    if (!D.hasAttrs())
      return;
    restore(D);
    if (D.isTemplated())
      return;
    if (auto *F = dyn_cast<FunctionDecl>(&D);
        F && F->doesThisDeclarationHaveABody()) {
      if (F->hasAttr<CUDAGlobalAttr>())
        Kernels.insert(F);
      else if (isExported(Unit, *F))
        Exported.insert(F);
    } else if (auto *V = dyn_cast<VarDecl>(&D); V && isDeviceVariable(*V)) {
      defineIfExtern(Unit, *V);
      if (V->getDefinition() && isOwnVariable(Unit, *V))
        Variables.insert(V->getDefinition());
    }
  });
  for (const VarDecl *V : Variables)
    if (needsCode(Unit.Sema, *V))
      Diags.report(locate(Unit.AST.getSourceManager(), V->getLocation()),
                   Diag::DynamicInitialiser, V->getName());
  Unit.Kernels.assign(Kernels.begin(), Kernels.end());
  Unit.Variables.assign(Variables.begin(), Variables.end());
  Unit.Exported.assign(Exported.begin(), Exported.end());
}

} // namespace cuclid
