#include "Frontend/Dialect.h"
#include "Frontend/References.h"
#include "Support/Limits.h"
#include "cuclid/device/lambdas.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"

using namespace clang;

namespace cuclid {

// A disguise is noted as an annotation, because instantiations inherit those.
static constexpr llvm::StringLiteral WasShared = "cuclid.was-shared";
static constexpr llvm::StringLiteral WasNotInline = "cuclid.was-not-inline";

static void mark(Decl &D, StringRef Note) {
  D.addAttr(AnnotateAttr::CreateImplicit(D.getASTContext(), Note, nullptr, 0));
}

static bool unmark(Decl &D, StringRef Note) {
  if (!D.hasAttr<AnnotateAttr>())
    return false;
  AttrVec &Attrs = D.getAttrs();
  size_t Before = Attrs.size();
  llvm::erase_if(Attrs, [&](const Attr *A) {
    const auto *Annotation = dyn_cast<AnnotateAttr>(A);
    return Annotation && Annotation->getAnnotation() == Note;
  });
  bool Found = Attrs.size() != Before;
  if (Attrs.empty())
    D.dropAttrs();
  return Found;
}

template <class A> static void share(FunctionDecl &Old, FunctionDecl &New) {
  ASTContext &AST = New.getASTContext();
  if (const A *Specifier = Old.getAttr<A>(); Specifier && !New.hasAttr<A>())
    New.addAttr(Specifier->clone(AST));
  if (const A *Specifier = New.getAttr<A>(); Specifier && !Old.hasAttr<A>())
    Old.addAttr(Specifier->clone(AST));
}

/// The user's earlier declaration of \p New. System headers do overload on the
/// execution space.
static FunctionDecl *earlierDeclaration(Sema &S, FunctionDecl &New) {
  DeclContext *Scope = New.getDeclContext()->getRedeclContext();
  if (Scope->isFunctionOrMethod())
    return nullptr;
  for (NamedDecl *Found : Scope->lookup(New.getDeclName())) {
    FunctionDecl *Old = Found->getAsFunction();
    if (Old && Old != &New && !Old->isImplicit() &&
        !S.SourceMgr.isInSystemHeader(Old->getLocation()) &&
        !S.IsOverload(&New, Old, /*UseMemberUsingDeclRules=*/false,
                      /*ConsiderCudaAttrs=*/false))
      return Old;
  }
  return nullptr;
}

static bool hasSpecifier(const FunctionDecl &F) {
  return F.hasAttr<CUDAHostAttr>() || F.hasAttr<CUDADeviceAttr>() ||
         F.hasAttr<CUDAGlobalAttr>();
}

/// The template that \p New specialises, if there is only one of its name.
static FunctionDecl *specialisedTemplate(FunctionDecl &New) {
  if (New.getNumTemplateParameterLists() == 0 || New.isTemplated())
    return nullptr;
  auto Templates = llvm::make_filter_range(
      New.getDeclContext()->getRedeclContext()->lookup(New.getDeclName()),
      llvm::IsaPred<FunctionTemplateDecl>);
  return llvm::hasSingleElement(Templates)
             ? (*Templates.begin())->getAsFunction()
             : nullptr;
}

/// The parser has reached the `=`, but has yet to tell Sema what follows.
static bool willBeDefaulted(Sema &S, const FunctionDecl &F) {
  return F.getLexicalDeclContext()->isRecord() &&
         (isa<CXXConstructorDecl, CXXDestructorDecl>(F) ||
          F.getOverloadedOperator() == OO_Equal) &&
         S.PP.LookAhead(0).is(tok::kw_default);
}

static void adjust(Sema &S, FunctionDecl &New) {
  // Under NDEBUG, libcu++ declares it for both sides. The device has ours.
  if (New.getIdentifier() && New.getName() == "__assert_fail" &&
      New.hasAttr<CUDAHostAttr>())
    New.dropAttr<CUDADeviceAttr>();
  if (S.SourceMgr.isInSystemHeader(New.getLocation()))
    return;
  if (New.hasAttr<CUDAHostAttr>() != New.hasAttr<CUDADeviceAttr>() &&
      willBeDefaulted(S, New)) {
    New.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
    return;
  }
  FunctionDecl *Old = earlierDeclaration(S, New);
  if (!Old && !hasSpecifier(New))
    Old = specialisedTemplate(New);
  if (Old) {
    // Declared for the host by default, and now for the device as well.
    if (New.hasAttr<CUDADeviceAttr>() && !Old->hasAttr<CUDADeviceAttr>() &&
        !Old->hasAttr<CUDAHostAttr>())
      Old->addAttr(CUDAHostAttr::Create(S.Context));
    share<CUDAHostAttr>(*Old, New);
    share<CUDADeviceAttr>(*Old, New);
    share<CUDAGlobalAttr>(*Old, New);
    if (Old->isDefined() && !Old->isTemplated())
      return;
  }
  if (New.hasAttr<CUDAHostAttr>() && New.hasAttr<CUDADeviceAttr>() &&
      !New.isInlined() && !New.getLexicalDeclContext()->isRecord()) {
    New.setImplicitlyInline();
    mark(New, WasNotInline);
  }
}

/// Clang would work out, and keep, the value of each element.
static void refuseIfVast(Sema &S, VarDecl &V) {
  const auto *Array = S.Context.getAsConstantArrayType(V.getType());
  if (!Array || !V.hasGlobalStorage() || V.getType()->isDependentType() ||
      !limits::Elements.isPassedBy(
          S.Context.getConstantArrayElementCount(Array)))
    return;
  const auto *Class = Array->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() ||
      !Class->hasNonTrivialDefaultConstructor() ||
      !Class->hasConstexprDefaultConstructor())
    return;
  S.Diag(V.getLocation(),
         S.Diags.getCustomDiagID(DiagnosticsEngine::Error,
                                 "%0 cannot be translated to OpenCL; %1"))
      << limits::Elements.what() << limits::Elements.Hint;
  V.setInvalidDecl();
}

static void adjust(Sema &S, VarDecl &V) {
  refuseIfVast(S, V);
  if (isTextureOrSurface(V) && !V.hasAttr<CUDADeviceAttr>())
    V.addAttr(CUDADeviceAttr::Create(S.Context));
  const Type *Element = V.getType()->getBaseElementTypeUnsafe();
  if (!V.hasAttr<CUDASharedAttr>() || V.hasExternalStorage() ||
      (!Element->isRecordType() && !Element->isDependentType()))
    return;
  V.dropAttr<CUDASharedAttr>();
  V.addAttr(CUDADeviceAttr::Create(S.Context));
  mark(V, WasShared);
  if (V.isLocalVarDecl())
    V.setStorageClass(SC_Static);
}

void restore(Decl &D) {
  if (auto *F = dyn_cast<FunctionDecl>(&D); F && unmark(D, WasNotInline))
    F->setImplicitlyInline(llvm::any_of(F->redecls(), [](FunctionDecl *Other) {
      return Other->isInlineSpecified() || Other->isConstexpr() ||
             (Other->getLexicalDeclContext()->isRecord() &&
              Other->doesThisDeclarationHaveABody() &&
              !Other->isTemplateInstantiation());
    }));
  if (auto *V = dyn_cast<VarDecl>(&D); V && unmark(D, WasShared)) {
    V->dropAttr<CUDADeviceAttr>();
    V->addAttr(CUDASharedAttr::Create(D.getASTContext()));
    // nvcc does not run the constructor.
    V->setInit(nullptr);
  }
}

namespace {

/// Clang has no hook between building a declaration and checking it, except
/// the handler of an attribute. A pragma puts this one on every declaration.
struct AdjustAttribute : ParsedAttrInfo {
  AdjustAttribute() {
    static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, "cuclid_adjust"}};
    Spellings = Names;
    IsSupportedByPragmaAttribute = true;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    if (auto *F = dyn_cast<FunctionDecl>(D))
      adjust(S, *F);
    else if (auto *V = dyn_cast<VarDecl>(D))
      adjust(S, *V);
    return AttributeApplied;
  }
};

/// An explicit instantiation is as sure to be emitted as a function that is not
/// inline. It passes for an implicit one while its body is made.
struct InstantiationDisguise : TemplateInstantiationCallback {
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &Step) override {
    auto *F = dyn_cast_or_null<FunctionDecl>(Step.Entity);
    if (Step.Kind == Step.TemplateInstantiation && F &&
        F->hasAttr<CUDAHostAttr>() && F->hasAttr<CUDADeviceAttr>() &&
        F->getTemplateSpecializationKind() ==
            TSK_ExplicitInstantiationDefinition) {
      F->setTemplateSpecializationKind(TSK_ImplicitInstantiation);
      Disguised.push_back(F);
    }
  }

  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &Step) override {
    if (Step.Kind == Step.TemplateInstantiation && !Disguised.empty() &&
        Disguised.back() == Step.Entity)
      Disguised.pop_back_val()->setTemplateSpecializationKind(
          TSK_ExplicitInstantiationDefinition);
  }

  SmallVector<FunctionDecl *> Disguised;
};

/// Answers for cuclid/device/lambdas.h, as its class is instantiated.
struct LambdaKinds : TemplateInstantiationCallback {
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &) override {}

  void atTemplateEnd(const Sema &S,
                     const Sema::CodeSynthesisContext &Step) override {
    auto *Class =
        dyn_cast_or_null<ClassTemplateSpecializationDecl>(Step.Entity);
    if (!Class || Class->getName() != "__kind_of_lambda")
      return;
    const CXXRecordDecl *Closure =
        Class->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl();
    if (!Closure || !Closure->isLambda())
      return;
    for (Decl *Member : Class->decls())
      if (const auto *Enum = dyn_cast<EnumDecl>(Member))
        for (EnumConstantDecl *Kind : Enum->enumerators())
          Kind->setInitVal(S.Context, S.Context.MakeIntValue(kindOf(*Closure),
                                                             Kind->getType()));
  }

  static LambdaKind kindOf(const CXXRecordDecl &Closure) {
    const CXXMethodDecl *Call = Closure.getLambdaCallOperator();
    const auto *Device = Call->getAttr<CUDADeviceAttr>();
    const auto *Around = dyn_cast<FunctionDecl>(Closure.getParent());
    if (!Device || Device->isImplicit() ||
        (Around && hasSpecifier(*Around) && !Around->hasAttr<CUDAHostAttr>()))
      return NotExtended;
    if (Call->hasAttr<CUDAHostAttr>())
      return HostAndDevice;
    return Call->getDeclaredReturnType()->getContainedAutoType()
               ? DeviceOnly
               : DeviceWithResult;
  }
};

} // namespace

StringRef beginAdjusting(Sema &S) {
  S.TemplateInstCallbacks.push_back(std::make_unique<InstantiationDisguise>());
  S.TemplateInstCallbacks.push_back(std::make_unique<LambdaKinds>());
  static const ParsedAttrInfoRegistry::Add<AdjustAttribute> Registered(
      "cuclid_adjust", "");
  return "#pragma clang attribute cuclid.push(__attribute__((cuclid_adjust)), "
         "apply_to = any(function, variable(unless(is_parameter))))\n"
         "; // The pragma takes effect before the end, even of an empty "
         "file.\n";
}

void endAdjusting(Sema &S) { S.PragmaAttributeStack.clear(); }

bool nvccAccepts(const clang::Diagnostic &Error) {
  auto Number = [&](unsigned I) {
    return Error.getRawArg(I) & std::numeric_limits<unsigned>::max();
  };
  switch (Error.getID()) {
  case diag::err_ref_bad_target:
    // A call of the other side's function from a `__host__ __device__` one.
    // The lowering reports it if a kernel does reach it.
    return Number(1) == 0 &&
           Number(3) == unsigned(CUDAFunctionTarget::HostDevice);
  case diag::err_cuda_nonstatic_constdev:
    // `__device__ __shared__ int x;` in a function. The specifier is dropped.
    return true;
  case diag::err_cuda_host_shared:
    return Number(0) == unsigned(CUDAFunctionTarget::HostDevice);
  case diag::err_switch_into_protected_scope:
    // A case after a variable with an initialiser.
  case diag::err_not_found_by_two_phase_lookup:
    // A template calls a function that is declared later. Clang does find it.
  case diag::err_cuda_vla:
    // The lowering folds the size, or else reports it.
  case diag::err_pragma_loop_precedes_nonloop:
  case diag::err_pragma_loop_compatibility:
  case diag::err_requires_positive_value:
    // A `#pragma unroll` that makes no sense is dropped.
    return true;
  default:
    return false;
  }
}

} // namespace cuclid
