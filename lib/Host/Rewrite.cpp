#include "Host/Rewrite.h"
#include "Frontend/Declarations.h"
#include "Frontend/Parse.h"
#include "Support/Stage.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuclid {

std::string Rewrite::nameOf(const NamedDecl &Param, unsigned Position) {
  if (Param.getIdentifier())
    return Param.getName().str();
  std::string Name = (Param.isTemplateParameter() ? "CuclidParam" : "cuclid_") +
                     llvm::utostr(Position);
  // The location of a missing name is the token that would follow it.
  Edits.insertBefore(Edits.index(Param.getLocation()), " " + Name + " ");
  return Name;
}

void Rewrite::removeBody(const FunctionDecl &F) {
  // They are passed on only so that they are not unused.
  std::vector<std::string> Params;
  for (const ParmVarDecl *Param : F.parameters())
    if (Param->getIdentifier())
      Params.push_back(Param->getNameAsString() +
                       (Param->isParameterPack() ? "..." : ""));
  Edits.replace(Edits.range(F.getBody()->getSourceRange()),
                "{ cuclid::deviceOnly(" + llvm::join(Params, ", ") + "); }");
}

static bool isDeviceOnly(const FunctionDecl &F) {
  return F.hasAttr<CUDADeviceAttr>() && !F.hasAttr<CUDAHostAttr>();
}

/// Host code may need the value or the type that a function returns.
static bool canLoseBody(const FunctionDecl &F) {
  return isDeviceOnly(F) && !F.isConstexpr() &&
         !F.getDeclaredReturnType()->getContainedAutoType();
}

/// clang++ refuses these operands of `asm` even in code that it never emits.
static bool hasOperandOfPtx(const Rewrite &R, const Stmt &Body) {
  const auto [First, Last] = R.Edits.range(Body.getSourceRange());
  return llvm::any_of(llvm::seq(First, Last), [&](unsigned Index) {
    const Token &T = R.Edits[Index];
    return T.is(tok::string_literal) && R.Edits[Index + 1].is(tok::l_paren) &&
           llvm::is_contained({"h", "=h", "+h", "=f", "+f"},
                              StringRef(R.Unit.PP.getSpelling(T)).trim('"'));
  });
}

bool losesBody(const FunctionDecl &F) {
  if (F.hasAttr<CUDAGlobalAttr>())
    return true;
  // A library compiles as it is, and is better not copied.
  return canLoseBody(F) &&
         !F.getASTContext().getSourceManager().isInSystemHeader(
             F.getLocation());
}

/// How a kernel names itself in its own body.
static std::string ownName(Rewrite &R, const FunctionDecl &Kernel) {
  const FunctionTemplateDecl *Template = Kernel.getDescribedFunctionTemplate();
  std::string Name = Kernel.getNameAsString();
  if (!Kernel.isCXXClassMember())
    Name = R.Names.name(Kernel).value_or(Name);
  if (!Template)
    return Name;
  // What follows a pack, or stands for an `auto`, is deduced.
  std::vector<std::string> Arguments;
  for (auto [Position, Param] :
       llvm::enumerate(*Template->getTemplateParameters())) {
    if (Param->isImplicit())
      break;
    Arguments.push_back(R.nameOf(*Param, Position));
    if (Param->isParameterPack()) {
      Arguments.back() += "...";
      break;
    }
  }
  return Name + "<" + llvm::join(Arguments, ", ") + ">";
}

static bool takesReference(const FunctionDecl *Kernel) {
  const FunctionTemplateDecl *Template = Kernel->getDescribedFunctionTemplate();
  return llvm::any_of(Kernel->parameters(),
                      [](const ParmVarDecl *Param) {
                        return Param->getType()
                            .getNonPackExpansionType()
                            ->isReferenceType();
                      }) ||
         (Template &&
          llvm::any_of(Template->specializations(), takesReference));
}

static void makeStub(Rewrite &R, const FunctionDecl &Kernel) {
  std::vector<std::string> Arguments = {ownName(R, Kernel)}, Types;
  for (auto [Position, Param] : llvm::enumerate(Kernel.parameters())) {
    const std::string Name = R.nameOf(*Param, Position);
    const char *Dots = Param->isParameterPack() ? "..." : "";
    Arguments.push_back(Name + Dots);
    Types.push_back("decltype(" + Name + ")" + Dots);
  }
  R.Edits.replace(
      R.Edits.range(Kernel.getBody()->getSourceRange()),
      "{ cuclid::stub" +
          (takesReference(&Kernel) ? "<" + llvm::join(Types, ", ") + ">" : "") +
          "(" + llvm::join(Arguments, ", ") + "); }");
}

/// Two files may define different kernel templates of one name, and each has
/// its own device code. The linker must not merge their stubs, unless the
/// program shares them on purpose.
static void keepTemplateToFile(Rewrite &R, const FunctionDecl &Kernel) {
  const FunctionTemplateDecl *Template = Kernel.getDescribedFunctionTemplate();
  const FunctionDecl &First = *Kernel.getFirstDecl();
  if (!Template || R.Unit.Request.Opts.Relocatable ||
      !Kernel.isExternallyVisible() || Kernel.isCXXClassMember() ||
      First.getStorageClass() != SC_None || First.getFriendObjectKind() ||
      llvm::any_of(Template->specializations(), [](const FunctionDecl *F) {
        return isTemplateExplicitInstantiationOrSpecialization(
            F->getTemplateSpecializationKind());
      }))
    return;
  R.Edits.insertBefore(R.Edits.index(First.getInnerLocStart()), "static ");
}

/// Returns whether the function's body is still there.
static bool rewriteFunction(Rewrite &R, const FunctionDecl &F) {
  if (F.hasAttr<CUDAGlobalAttr>()) {
    makeStub(R, F);
    keepTemplateToFile(R, F);
    if (const NamespaceDecl *Space = hiddenNamespace(F))
      for (const NamespaceDecl *Part : Space->redecls())
        R.Edits.insertBefore(R.Edits.index(Part->getBeginLoc()), "inline ");
    return false;
  }
  if (!isDeviceOnly(F))
    return true;
  const auto *Body = dyn_cast<CompoundStmt>(F.getBody());
  // A device variable's host twin runs its empty constructor.
  if (Body && !Body->body_empty() &&
      (losesBody(F) || (canLoseBody(F) && hasOperandOfPtx(R, *Body))))
    R.removeBody(F);
  // The device code that remains must not be emitted: it would not link.
  if ((!losesBody(F) || isa<CXXConstructorDecl>(F)) && !F.isInlined() &&
      !F.isTemplated())
    R.Edits.insertBefore(R.Edits.index(F.getInnerLocStart()), "inline ");
  return false;
}

namespace {

/// Walks the source as it is written, so templates but no instantiations.
class SourceWalker : public ConstDynamicRecursiveASTVisitor {
public:
  explicit SourceWalker(Rewrite &R)
      : R(R), PlacesLaunches(R.Unit.Request.Opts.Verify) {}

  bool TraverseDecl(const Decl *D) override {
    if (!D || isFreeOfCuda(*D))
      return true;
    if (isa<FunctionDecl>(D))
      Stage::reach(locate(R.Unit.AST.getSourceManager(), D->getLocation()));
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->doesThisDeclarationHaveABody() && F->getBody() &&
        !F->isImplicit() && !F->isDefaulted() &&
        !F->isTemplateInstantiation() && !rewriteFunction(R, *F))
      return true;
    const auto *Inner = dyn_cast<CXXRecordDecl>(D);
    llvm::SaveAndRestore Scope(Class, Inner ? Inner : Class);
    llvm::SaveAndRestore Placing(PlacesLaunches,
                                 PlacesLaunches && !isOfThrustOrCub(*D));
    return ConstDynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseLambdaExpr(const LambdaExpr *Lambda) override {
    return !rewriteLambda(R, *Lambda) ||
           ConstDynamicRecursiveASTVisitor::TraverseLambdaExpr(Lambda);
  }

  bool VisitVarDecl(const VarDecl *V) override {
    rewriteVariable(R, *V);
    return true;
  }

  bool VisitCUDAKernelCallExpr(const CUDAKernelCallExpr *Launch) override {
    rewriteLaunch(R, *Launch, PlacesLaunches);
    return true;
  }

  bool VisitCallExpr(const CallExpr *Call) override {
    if (PlacesLaunches)
      placeLaunchCall(R, *Call);
    return true;
  }

  bool
  VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc T) override {
    qualifyIfRedeclared(T,
                        T.getTypePtr()->getTemplateName().getAsTemplateDecl(),
                        T.getTemplateNameLoc());
    return true;
  }
  bool VisitTagTypeLoc(TagTypeLoc T) override {
    qualifyIfRedeclared(T, T.getDecl(), T.getNameLoc());
    return true;
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc T) override {
    qualifyIfRedeclared(T, T.getDecl(), T.getNameLoc());
    return true;
  }

private:
  /// nvcc lets a member take the name of a type that its class has used, as in
  /// `using Scan = Scan<T>;`. GCC does only if that use is qualified.
  template <class Use>
  void qualifyIfRedeclared(Use T, const NamedDecl *Type, SourceLocation At) {
    if (!Class || !Type || T.getQualifierLoc() ||
        T.getElaboratedKeywordLoc().isValid() || Type->isTemplateParameter() ||
        !Type->getDeclContext()->getRedeclContext()->isFileContext() ||
        llvm::none_of(Class->lookup(Type->getDeclName()),
                      llvm::IsaPred<TypedefNameDecl, FieldDecl>))
      return;
    if (std::optional<std::string> Name = R.Names.name(*Type))
      R.Edits.replace(R.Edits.range(At), " " + *Name);
  }

  /// Our headers already serve the host compiler, as does the C++ library.
  bool isFreeOfCuda(const Decl &D) const {
    if (!D.getLexicalDeclContext() ||
        !D.getLexicalDeclContext()->getRedeclContext()->isTranslationUnit() ||
        !R.Unit.AST.getSourceManager().isInSystemHeader(D.getLocation()))
      return false;
    const auto *Space = dyn_cast<NamespaceDecl>(&D);
    return (Space && Space->isStdNamespace()) ||
           isInOurHeader(R.Unit, D.getLocation());
  }

  Rewrite &R;
  const CXXRecordDecl *Class = nullptr;
  /// For the verifier's reports.
  bool PlacesLaunches;
};

} // namespace

void rewriteSource(Rewrite &R, const ParsedUnit &Device) {
  auto AddClosure = [&](const Decl &D) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(&D);
        Class && Class->isLambda() && !Class->isDependentContext() &&
        Class->getLambdaCaptureDefault() != LCD_None)
      R.Closures[placeOf(*Class)].push_back(Class);
  };
  const TranslationUnitDecl *Source = R.Unit.AST.getTranslationUnitDecl();
  forEachDecl(*Source, AddClosure);
  if (&Device != &R.Unit)
    forEachDecl(*Device.AST.getTranslationUnitDecl(), AddClosure);
  SourceWalker Walker(R);
  for (const Decl *D : Source->noload_decls())
    Walker.TraverseDecl(D);
}

} // namespace cuclid
