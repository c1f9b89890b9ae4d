// From the AST to LLVM IR, by Clang's own code generator.
#include "Frontend/Declarations.h"
#include "Frontend/Parse.h"
#include "Verify/Casts.h"
#include "Verify/Describe.h"
#include "Verify/Reference.h"
#include "Verify/Steps.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/VTableBuilder.h"
#include "clang/Basic/CodeGenOptions.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace cuclid {
using namespace reference;

/// The name of a built-in's row, without its traits and address space.
static StringRef rowOf(const Decl &D) {
  for (const AnnotateAttr *Note : D.specific_attrs<AnnotateAttr>())
    if (StringRef Row = Note->getAnnotation(); Row.consume_front("cuclid:")) {
      Row = Row.split(':').first;
      Row.consume_back("_{}");
      return Row;
    }
  return "";
}

/// Equal but for qualifiers, and for the two names of a 64-bit integer.
static bool areAlike(const ASTContext &AST, QualType A, QualType B) {
  if (A->isPointerType() && B->isPointerType())
    return areAlike(AST, A->getPointeeType(), B->getPointeeType());
  if (A->isIntegerType() && B->isIntegerType())
    return AST.getIntWidth(A) == AST.getIntWidth(B) &&
           A->isSignedIntegerType() == B->isSignedIntegerType();
  return AST.hasSameUnqualifiedType(A, B);
}

static const FunctionDecl *findOverload(const ASTContext &AST, StringRef Scope,
                                        StringRef Name,
                                        const FunctionDecl *Like) {
  const auto *Namespace = AST.getTranslationUnitDecl()
                              ->lookup(&AST.Idents.get(Scope))
                              .find_first<NamespaceDecl>();
  auto Matches = [&](const ParmVarDecl *A, const ParmVarDecl *B) {
    return areAlike(AST, A->getType(), B->getType());
  };
  for (const NamedDecl *Found : Namespace->lookup(&AST.Idents.get(Name)))
    if (const auto *F = dyn_cast<FunctionDecl>(Found);
        F &&
        (!Like || llvm::equal(F->parameters(), Like->parameters(), Matches)))
      return F;
  return nullptr;
}

/// Replaces the body of \p Builtin with a call of \p Meaning.
static void forward(llvm::Function &Builtin, llvm::Function &Meaning) {
  Builtin.deleteBody();
  llvm::IRBuilder<> B(
      llvm::BasicBlock::Create(Builtin.getContext(), "", &Builtin));
  llvm::CallInst *Call =
      B.CreateCall(&Meaning, llvm::to_vector_of<llvm::Value *>(
                                 llvm::make_pointer_range(Builtin.args())));
  Call->setAttributes(Meaning.getAttributes());
  llvm::Type *Result = Builtin.getReturnType();
  if (Result->isVoidTy())
    B.CreateRetVoid();
  else
    B.CreateRet(Result->isIntegerTy() ? B.CreateZExtOrTrunc(Call, Result)
                                      : Call);
}

namespace {

class Emitter {
public:
  Emitter(const ParsedUnit &Unit, CodeGenerator &Generator)
      : Unit(Unit), AST(Unit.AST), Generator(Generator) {}

  /// Offers every definition to the generator, which emits those in use.
  void offerDefinitions() {
    std::vector<Decl *> Definitions;
    // Asking for the first member loads a scope from the precompiled prelude.
    AST.getTranslationUnitDecl()->decls_begin();
    forEachDecl(*AST.getTranslationUnitDecl(), [&](Decl &D) {
      if (auto *Scope = dyn_cast<DeclContext>(&D))
        Scope->decls_begin();
      if (D.isTemplated() || D.isInvalidDecl())
        return;
      if (auto *F = dyn_cast<FunctionDecl>(&D)) {
        noteBuiltin(*F);
        if (auto *Method = dyn_cast<CXXMethodDecl>(F);
            Method && Method->isVirtual() && Method->isReferenced() &&
            Method->hasAttr<CUDADeviceAttr>() && !isa<CXXDestructorDecl>(F))
          Virtuals.push_back(Method->getCanonicalDecl());
        if (F->doesThisDeclarationHaveABody() && !F->isImmediateFunction())
          Definitions.push_back(F);
      } else if (auto *V = dyn_cast<VarDecl>(&D); V && V->hasGlobalStorage()) {
        Variables.push_back(V);
        if (V->isFileVarDecl() && V->isThisDeclarationADefinition())
          Definitions.push_back(V);
      }
    });
    for (Decl *D : Definitions)
      if (auto *F = dyn_cast<FunctionDecl>(D);
          F && !AST.getSourceManager().isInSystemHeader(F->getLocation()))
        hideAlignmentFromCasts(*F);
    for (Decl *D : Definitions)
      Generator.HandleTopLevelDecl(DeclGroupRef(D));
  }

  void requestRoots() {
    for (const FunctionDecl *Kernel : Unit.Kernels)
      request(Kernel);
    for (const VarDecl *V : Unit.Variables)
      request(V);
    // Clang leaves these two of its built-ins to a C library.
    for (StringRef Name : {"memcmp", "strlen"})
      Meanings[Name] = findOverload(AST, "__cuclid_builtin", Name, nullptr);
    for (const auto &[Name, Meaning] : Meanings)
      request(Meaning);
  }

  void finish(llvm::Module &M) {
    for (const auto &[Name, Meaning] : Meanings)
      if (llvm::Function *Builtin = M.getFunction(Name))
        forward(*Builtin, *M.getFunction(Generator.GetMangledName(Meaning)));
    for (const FunctionDecl *Kernel : Unit.Kernels)
      if (llvm::Function *F = M.getFunction(Generator.GetMangledName(Kernel)))
        F->addFnAttr(AboutAttribute, describe(*Kernel));
    for (const VarDecl *V : Variables)
      if (llvm::GlobalVariable *G = M.getNamedGlobal(nameOf(*V)))
        finishVariable(*G, *V);
    for (llvm::GlobalVariable &G : M.globals())
      if (StringRef Class = G.getName(); Class.consume_front("_ZTV"))
        G.addAttribute(
            IdAttribute,
            ("_ZTS" + Class + (G.hasLocalLinkage() ? Unit.Id : "")).str());
    for (llvm::Function &F : M)
      if (const Decl *D = Generator.GetDeclForMangledName(F.getName()))
        finishFunction(F, cast<FunctionDecl>(*D));
    for (const CXXMethodDecl *Method : Virtuals)
      listVirtual(M, *Method);
  }

private:
  void noteBuiltin(FunctionDecl &F) {
    StringRef Row = rowOf(F);
    if (Row.empty() || Row == "printf" || !F.isReferenced())
      return;
    // Clang has a meaning of its own for some names, such as __syncthreads.
    F.dropAttr<BuiltinAttr>();
    if (const FunctionDecl *Meaning =
            findOverload(AST, "__cuclid_reference", Row, &F))
      Meanings[Generator.GetMangledName(&F)] = Meaning;
  }

  void request(GlobalDecl D) {
    Generator.GetAddrOfGlobal(D, /*isForDefinition=*/false);
  }

  StringRef nameOf(const VarDecl &V) {
    bool IsOnDevice = V.isUsed() || isDeviceVariable(V);
    return IsOnDevice ? Generator.GetMangledName(&V) : "";
  }

  /// Gives \p G its name in the runtime's tables. What is not a file's own
  /// merges at the device link, where the translator reports any clash.
  void link(llvm::GlobalObject &G, const NamedDecl &D) {
    G.setComdat(nullptr);
    if (!G.isDeclaration())
      G.setLinkage(llvm::GlobalValue::WeakODRLinkage);
    if (!D.isExternallyVisible())
      G.setName(G.getName() + Unit.Id);
  }

  void finishVariable(llvm::GlobalVariable &G, const VarDecl &V) {
    if (G.hasAttribute(AboutAttribute))
      return;
    if (llvm::is_contained({"threadIdx", "blockIdx", "blockDim", "gridDim"},
                           rowOf(V)))
      return G.addAttribute(CoordinateAttribute);
    G.addAttribute(AboutAttribute,
                   describe(V.getDefinition() ? *V.getDefinition() : V));
    link(G, V);
  }

  void finishFunction(llvm::Function &F, const FunctionDecl &D) {
    link(F, D);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&D);
        !Method || Method->isStatic())
      F.addFnAttr(IdAttribute, F.getName());
    else if (!Method->isVirtual())
      F.addFnAttr(MethodAttribute, F.getName());
    const llvm::DISubprogram *Source = F.getSubprogram();
    const FunctionDecl *Defined = D.getDefinition();
    if (Source && Defined &&
        AST.getSourceManager().isInSystemHeader(Defined->getLocation()) &&
        Libraries.insert(Source->getFilename()).second)
      F.getParent()
          ->getOrInsertNamedMetadata(LibraryFiles)
          ->addOperand(Source->getFile());
  }

  void listVirtual(llvm::Module &M, const CXXMethodDecl &Method) {
    const uint64_t Slot = cast<ItaniumVTableContext>(AST.getVTableContext())
                              ->getMethodVTableIndex(&Method);
    const std::string Name = Generator.GetMangledName(&Method).str() +
                             (Method.isExternallyVisible() ? "" : Unit.Id);
    llvm::IRBuilder<> B(M.getContext());
    M.getOrInsertNamedMetadata(VirtualMethods)
        ->addOperand(llvm::MDNode::get(
            M.getContext(), {llvm::MDString::get(M.getContext(), Name),
                             llvm::ConstantAsMetadata::get(
                                 B.getInt64(Slot * sizeof(uint64_t) + 1))}));
  }

  const ParsedUnit &Unit;
  ASTContext &AST;
  CodeGenerator &Generator;
  std::vector<const VarDecl *> Variables;
  std::vector<const CXXMethodDecl *> Virtuals;
  /// By the mangled name of the built-in.
  std::map<StringRef, const FunctionDecl *> Meanings;
  llvm::StringSet<> Libraries;
};

} // namespace

static CodeGenOptions generatorOptions() {
  CodeGenOptions Options;
  Options.setDebugInfo(llvm::codegenoptions::DebugLineTablesOnly);
  Options.DebugColumnInfo = true;
  Options.DebugCompilationDir = "/"; // So that paths stay as they were given.
  Options.DiscardValueNames = true;
  Options.StrictReturn = false;
  return Options;
}

llvm::Expected<std::string> emitReference(const ParsedUnit &Unit) {
  // What one expression multiplies and adds is fused, as most devices do it.
  const_cast<LangOptions &>(Unit.AST.getLangOpts())
      .setDefaultFPContractMode(Unit.Request.Opts.FuseMultiplyAdd
                                    ? LangOptions::FPM_On
                                    : LangOptions::FPM_Off);
  TextDiagnosticBuffer Messages;
  DiagnosticOptions Defaults;
  DiagnosticsEngine Diags(DiagnosticIDs::create(), Defaults, &Messages,
                          /*ShouldOwnClient=*/false);
  Diags.setSourceManager(&Unit.AST.getSourceManager());
  const CodeGenOptions Options = generatorOptions();
  llvm::LLVMContext Context;
  std::unique_ptr<CodeGenerator> Generator = CreateLLVMCodeGen(
      Diags, Unit.Request.Path, llvm::vfs::getRealFileSystem(),
      Unit.PP.getHeaderSearchInfo().getHeaderSearchOpts(),
      Unit.PP.getPreprocessorOpts(), Options, Context);
  Generator->Initialize(Unit.AST);

  Emitter Emit(Unit, *Generator);
  Emit.offerDefinitions();
  Emit.requestRoots();
  Generator->HandleTranslationUnit(Unit.AST);
  if (Diags.hasErrorOccurred()) {
    const auto &[Where, Message] = *Messages.err_begin();
    return llvm::createStringError(
        Where.printToString(Unit.AST.getSourceManager()) + ": " + Message);
  }
  Emit.finish(*Generator->GetModule());
  std::string Bitcode;
  llvm::raw_string_ostream OS(Bitcode);
  llvm::WriteBitcodeToFile(*Generator->GetModule(), OS);
  return Bitcode;
}

} // namespace cuclid
