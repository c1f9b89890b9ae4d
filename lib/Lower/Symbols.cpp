// The functions and variables of a file, each lowered once something uses it.
#include "Frontend/Declarations.h"
#include "Lower/ByValue.h"
#include "Lower/Flatten.h"
#include "Lower/FunctionLowering.h"
#include "Lower/Naming.h"
#include "Support/Stage.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuclid {
using ir::Storage;

LoweredUnit lower(const ParsedUnit &Unit, Diagnostics &Diags) {
  LoweredUnit Result;
  UnitLowering(Unit, Result, Diags).run();
  return Result;
}

UnitLowering::UnitLowering(const ParsedUnit &Source, LoweredUnit &Result,
                           Diagnostics &Diags)
    : AST(Source.AST), M(Result.Module), B(M), Notes(AST), Source(Source),
      Result(Result), Diags(Diags), Mangler(AST.createMangleContext()) {}

void UnitLowering::run() {
  auto Place = [&] { return B.Where; };
  Stage Lowering("lower", Place);
  M.Comment = Notes.heading();
  std::vector<ir::Problem> OfVariables;
  Problems = &OfVariables;
  for (const FunctionDecl *Kernel : Source.Kernels)
    Result.LinkNames[Kernel] = function(Kernel)->LinkName;
  for (const FunctionDecl *F : Source.Exported)
    function(F);
  llvm::DenseSet<const ir::Function *> Entries(llvm::from_range, M.Functions);
  for (const VarDecl *V : Source.Variables) {
    B.Where = locate(V->getLocation());
    if (ir::Var *Lowered = variable(V))
      Result.LinkNames[V] = Lowered->LinkName;
  }
  for (const ir::Problem &P : OfVariables)
    Diags.report(P.Where, Diag::Unsupported, P.What, P.Hint);

  for (; !Pending.empty(); Pending.pop_front())
    define(Pending.front());
  passByValue(M, Entries);
  flattenExpressions(M);
}

Loc UnitLowering::locate(SourceLocation Where) const {
  return cuclid::locate(AST.getSourceManager(), Where);
}

bool UnitLowering::isFromLibrary(const Decl *D) const {
  return AST.getSourceManager().isInSystemHeader(D->getLocation());
}

void UnitLowering::problem(const Twine &What, const Twine &Hint) {
  Problems->push_back({B.Where, What.str(), Hint.str()});
}

bool UnitLowering::allows(const Limit &Most, uint64_t Count) {
  if (Most.isPassedBy(Count))
    Diags.report(B.Where, Diag::Unsupported, Most.what(), Most.Hint);
  return !Most.isPassedBy(Count);
}

bool UnitLowering::succeeds(llvm::function_ref<void()> Attempt) {
  std::vector<ir::Problem> Met;
  llvm::SaveAndRestore Redirect(Problems, &Met);
  Attempt();
  return Met.empty();
}

std::string UnitLowering::linkName(const NamedDecl *D) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  if (!Mangler->shouldMangleDeclName(D))
    OS << D->getName();
  else if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
    Mangler->mangleName(GlobalDecl(Constructor, Ctor_Complete), OS);
  else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(D))
    Mangler->mangleName(GlobalDecl(Destructor, Dtor_Complete), OS);
  else if (const auto *F = dyn_cast<FunctionDecl>(D))
    Mangler->mangleName(GlobalDecl(F), OS);
  else
    Mangler->mangleName(GlobalDecl(cast<VarDecl>(D)), OS);
  return D->isExternallyVisible() ? Name : Name + Source.Id;
}

std::string UnitLowering::linkName(QualType Ty) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Mangler->mangleCanonicalTypeName(Ty, OS);
  return isExternallyVisible(Ty->getLinkage()) ? Name : Name + Source.Id;
}

const FunctionDecl *UnitLowering::libraryFunction(StringRef Name,
                                                  ArrayRef<QualType> Args) {
  const TranslationUnitDecl *Global = AST.getTranslationUnitDecl();
  const DeclContext *Own = Global->lookup(&AST.Idents.get("__cuclid_builtin"))
                               .find_first<NamespaceDecl>();
  auto Matches = [&](const ParmVarDecl *Param, QualType Given) {
    return AST.hasSameUnqualifiedType(Param->getType(), Given);
  };
  for (const DeclContext *Scope : {Own, cast<DeclContext>(Global)})
    for (const NamedDecl *Found : Scope->lookup(&AST.Idents.get(Name)))
      if (const auto *F = dyn_cast<FunctionDecl>(Found->getUnderlyingDecl());
          F && F->hasAttr<CUDADeviceAttr>() &&
          (F->isVariadic() || llvm::equal(F->parameters(), Args, Matches)))
        return F;
  return nullptr;
}

ir::Var *UnitLowering::describe(const VarDecl *V, Storage Kind) {
  QualType Ty = V->getType();
  ir::Var *Described = M.make(
      ir::Var{.Name = valueName(V),
              .Ty = type(Ty),
              .Kind = Kind,
              .Const = !Ty->isReferenceType() && !isPinned(Ty) &&
                       pointerTo(Ty)->Via.Const,
              .Volatile = AST.getBaseElementType(Ty).isVolatileQualified(),
              .Restrict = Ty.isRestrictQualified(),
              .IsReference = Ty->isReferenceType(),
              .Generated = V->isImplicit() || !V->getIdentifier(),
              .Align = V->getMaxAlignment() / 8,
              .Spelling = spelling(Ty),
              .Where = locate(V->getLocation())});
  if (const auto *Typedef = Ty->getAs<TypedefType>())
    Described->Align = std::max<uint64_t>(
        Described->Align, Typedef->getDecl()->getMaxAlignment() / 8);
  if (!V->getIdentifier())
    Described->Name = isa<ParmVarDecl>(V) ? "unused" : "parts";
  if (!V->getTypeSourceInfo() || !Described->Ty->isArray())
    return Described;
  for (auto Array = V->getTypeSourceInfo()
                        ->getTypeLoc()
                        .getAsAdjusted<ConstantArrayTypeLoc>();
       Array && Array.getSizeExpr();
       Array = Array.getElementLoc().getAsAdjusted<ConstantArrayTypeLoc>()) {
    ir::Expr *Extent = spelledConstant(Array.getSizeExpr()->IgnoreImpCasts());
    if (!Extent || !ir::integerValue(Extent))
      break;
    Described->Extents.push_back(Extent);
  }
  return Described;
}

static std::optional<Storage> storageOf(const VarDecl *V,
                                        const ASTContext &AST) {
  // Tables count against the 64 KB of constant memory that devices must have.
  constexpr int64_t MaxTableBytes = 2048;
  auto Declared = [](const Attr *A) { return A && !A->isImplicit(); };
  if (V->hasAttr<CUDASharedAttr>())
    return V->hasExternalStorage() && V->getType()->isArrayType()
               ? Storage::DynamicShared
               : Storage::Shared;
  if (isManaged(*V))
    return Storage::Managed;
  if (Declared(V->getAttr<CUDAConstantAttr>()))
    return Storage::Constant;
  if (Declared(V->getAttr<CUDADeviceAttr>()))
    return Storage::Device;
  if (V->getType().isConstant(AST) && V->hasInit() && V->evaluateValue())
    return AST.getTypeSizeInChars(V->getType()).getQuantity() <= MaxTableBytes
               ? Storage::Table
               : Storage::Constant;
  if (const auto *F = dyn_cast<FunctionDecl>(V->getDeclContext());
      F && V->isStaticLocal() &&
      (F->hasAttr<CUDADeviceAttr>() || F->hasAttr<CUDAGlobalAttr>()))
    return Storage::Device;
  return std::nullopt;
}

ir::Var *UnitLowering::variable(const VarDecl *V) {
  const VarDecl *Defined = V->getDefinition();
  if (!Defined)
    V->getAnyInitializer(Defined);
  // `extern __shared__` arrays of one name may differ from function to
  // function.
  const Decl *Key = V->hasAttr<CUDASharedAttr>() && V->isLocalExternDecl()
                        ? V
                        : V->getCanonicalDecl();
  V = Defined ? Defined : V;
  if (ir::Var *Known = Variables.lookup(Key))
    return Known;
  std::optional<Storage> Kind = storageOf(V, AST);
  if (!Kind) {
    problem("a use of the host variable '" + sourceName(V) + "'",
            "pass it to the kernel, or declare it __device__, __constant__ or "
            "constexpr");
    return nullptr;
  }
  ir::Var *Lowered = Variables[Key] =
      M.Variables.emplace_back(describe(V, *Kind));
  if (*Kind == Storage::Table && Lowered->Ty->holdsPointer())
    Lowered->Kind = Storage::Constant;
  if (*Kind == Storage::DynamicShared)
    return Lowered;
  Lowered->LinkName = linkName(V);
  if (V->isLocalVarDecl() && !V->isStaticLocal() && !V->hasExternalStorage())
    Lowered->LinkName += "." + llvm::utostr(M.Variables.size()) + Source.Id;
  Lowered->IsExtern = !Defined;
  Lowered->IsUnique = Defined &&
                      AST.GetGVALinkageForVariable(V) == GVA_StrongExternal &&
                      V->isFileVarDecl() && !V->getType().isConstant(AST);
  if (!V->isLocalVarDecl())
    Lowered->Comment = Notes.around(V->getLocation());
  if (*Kind != Storage::Shared && V->hasInit())
    initialize(V, *Lowered);
  return Lowered;
}

void UnitLowering::initialize(const VarDecl *V, ir::Var &Initialized) {
  llvm::SaveAndRestore At(B.Where, Initialized.Where);
  const auto *Construct =
      dyn_cast<CXXConstructExpr>(V->getInit()->IgnoreImplicit());
  if (const APValue *Value = V->evaluateValue())
    Initialized.Init = constant(*Value, V->getType());
  else if (!Construct || !(Construct->getConstructor()->isTrivial() ||
                           isEmptyConstructor(Construct->getConstructor())))
    problem("an initialiser of '" + sourceName(V) + "' that is not constant",
            "assign the value in a kernel, or copy it with cudaMemcpyToSymbol");
}

static bool runsOnDevice(const FunctionDecl *F) {
  return F->isConstexpr() || F->isDefaulted() || F->isImplicit() ||
         llvm::any_of(F->redecls(), [](const FunctionDecl *D) {
           return D->hasAttr<CUDADeviceAttr>() || D->hasAttr<CUDAGlobalAttr>();
         });
}

ir::Function *UnitLowering::function(const FunctionDecl *F, Subobject Part) {
  if (Part.Class == Part.Complete || !Part.Class->getNumVBases())
    Part = {};
  if (!runsOnDevice(F))
    problem("a call of the host function '" + sourceName(F) + "'",
            "declare it __host__ __device__");
  ir::Function *&Lowered = Functions[{F->getCanonicalDecl(), Part}];
  if (Lowered)
    return Lowered;
  if (F->isDefined())
    F = F->getDefinition();
  Lowered = B.function(functionName(F), nullptr);
  llvm::SaveAndRestore At(B.Where, locate(F->getLocation()));
  llvm::SaveAndRestore Redirect(Problems, &Lowered->Problems);
  declare(F, *Lowered);
  if (Part.Class) {
    Lowered->Name += "_in_" + tagName(Part.Complete);
    Lowered->LinkName += linkName(AST.getCanonicalTagType(Part.Complete)) +
                         llvm::itostr(Part.Offset);
    Lowered->IsUnique = false;
  }
  if (runsOnDevice(F) && !Lowered->IsExtern)
    Pending.push_back({F, Part, Lowered});
  return Lowered;
}

void UnitLowering::declare(const FunctionDecl *F, ir::Function &Declared) {
  Declared.Suffix = overloadSuffix(F);
  Declared.SourceName = sourceName(F);
  Declared.LinkName = linkName(F);
  Declared.Where = B.Where;
  Declared.IsKernel = F->hasAttr<CUDAGlobalAttr>();
  Declared.IsLibrary = isFromLibrary(F);
  Declared.IsExtern =
      !F->isDefined() && !F->isDefaulted() && !annotation(F) && runsOnDevice(F);
  Declared.IsUnique =
      F->isDefined() && AST.GetGVALinkageForFunction(F) == GVA_StrongExternal;
  if (F->hasAttr<NoInlineAttr>())
    Declared.Inline = ir::Inlining::Never;
  else if (F->hasAttr<AlwaysInlineAttr>())
    Declared.Inline = ir::Inlining::Always;
  if (const auto *Bounds = F->getAttr<CUDALaunchBoundsAttr>();
      Bounds && Declared.IsKernel)
    Declared.MaxThreads =
        Bounds->getMaxThreads()->EvaluateKnownConstInt(AST).getZExtValue();
  if (F->isVariadic())
    problem("a function with a variable number of arguments",
            "use a parameter pack");

  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(F);
  if (!F->isImplicit() && !(Method && Method->getParent()->isLambda())) {
    const FunctionDecl *Written = F->getTemplateInstantiationPattern();
    Declared.Comment =
        Notes.above((Written ? Written : F)->getSourceRange().getBegin());
    if (const FunctionTemplateDecl *Template =
            Written ? Written->getDescribedFunctionTemplate() : nullptr)
      Declared.Comment = Notes.above(Template->getBeginLoc());
  }
  auto AddParameter = [&](StringRef Name, QualType Target) {
    Declared.Params
        .emplace_back(B.variable(Name, pointerTo(Target), Storage::Parameter))
        ->IsReference = true;
  };
  bool ByValue = Constructor && constructsValue(Constructor);
  QualType Returned =
      ByValue ? Method->getFunctionObjectParameterType() : F->getReturnType();
  if (Constructor)
    Declared.Name += ByValue ? "_make" : "_init";
  if (Method && Method->isImplicitObjectMemberFunction() && !ByValue)
    AddParameter("self", Method->getFunctionObjectParameterType());
  if (isPinned(Returned))
    AddParameter("result", Returned.getUnqualifiedType());
  Declared.Result = isPinned(Returned) ? M.voidType() : type(Returned);
  Declared.ResultSpelling = spelling(Returned);
  for (const ParmVarDecl *Param : F->parameters()) {
    ir::Var *Lowered =
        Declared.Params.emplace_back(describe(Param, Storage::Parameter));
    if (isPinned(Param->getType()) && !Declared.IsKernel)
      Lowered->Ty = M.pointerTo(Lowered->Ty);
  }
}

void UnitLowering::define(const Body &Next) {
  ir::Function &Defined = *Next.Lowered;
  Problems = &Defined.Problems;
  B.Where = Defined.Where;
  FunctionLowering(*this, Defined).define(Next.Source, Next.Part);
  if (Defined.Problems.empty())
    return;
  // The body means nothing now, but its callees' problems still count.
  ir::Block Calls;
  walkExprs(Defined.Body, [&](const ir::Expr *E) {
    if (!E->Callee)
      return;
    SmallVector<ir::Expr *> Args;
    for (const ir::Var *Param : E->Callee->Params)
      Args.push_back(B.zero(Param->Ty));
    B.Where = E->Where;
    Calls.push_back(B.eval(B.call(E->Callee, Args)));
  });
  Defined.Body = std::move(Calls);
}

} // namespace cuclid
