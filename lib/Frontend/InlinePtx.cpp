#include "Frontend/InlinePtx.h"
#include "Frontend/Declarations.h"
#include "Ptx/Functions.h"
#include "clang/AST/Attr.h"
#include "clang/Parse/Parser.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cuclid {

/// The places in the tree that hold an `asm` statement.
using Sites = llvm::SetVector<Stmt **>;

static void findSites(Stmt *Parent, Sites &Found) {
  // A lambda's body is that of its own function.
  if (!Parent || isa<LambdaExpr>(Parent))
    return;
  for (Stmt *&Child : Parent->children()) {
    findSites(Child, Found);
    if (isa_and_nonnull<GCCAsmStmt>(Child))
      Found.insert(&Child);
  }
}

static Sites findSites(const ASTContext &AST) {
  Sites Found;
  forEachDecl(*AST.getTranslationUnitDecl(), [&](Decl &D) {
    auto *F = dyn_cast<FunctionDecl>(&D);
    if (F && F->doesThisDeclarationHaveABody() && !F->isTemplated() &&
        (F->hasAttr<CUDAGlobalAttr>() ||
         (F->hasAttr<CUDADeviceAttr>() &&
          (F->isUsed() || !F->isInlined() ||
           F->getTemplateSpecializationKind() ==
               TSK_ExplicitInstantiationDefinition))))
      findSites(F->getBody(), Found);
  });
  return Found;
}

/// Outputs, then inputs.
static SmallVector<Expr *> operandsOf(GCCAsmStmt &Asm) {
  return llvm::to_vector(llvm::concat<Expr *>(Asm.outputs(), Asm.inputs()));
}

/// `asm volatile("" ::: "memory")` only hints to an optimiser.
static bool isOnlyHint(GCCAsmStmt &Asm, const ASTContext &AST) {
  return StringRef(Asm.getAsmString()).trim().empty() &&
         Asm.getNumOutputs() == Asm.getNumPlusOperands() &&
         llvm::none_of(operandsOf(Asm),
                       [&](const Expr *E) { return E->HasSideEffects(AST); });
}

static std::optional<ptx::Type> registerType(QualType Ty,
                                             const ASTContext &AST) {
  if (Ty->isBooleanType())
    return ptx::Type{ptx::Type::Predicate, 1};
  if (Ty->isPointerType())
    return ptx::Type{ptx::Type::Pointer, 64};
  if (!Ty->isIntegralOrEnumerationType() && !Ty->isRealFloatingType())
    return std::nullopt;
  const char *Class = Ty->isRealFloatingType()                 ? "f"
                      : Ty->isSignedIntegerOrEnumerationType() ? "s"
                                                               : "u";
  return ptx::Type::named(Class + std::to_string(AST.getTypeSize(Ty)));
}

static ptx::Statement describe(GCCAsmStmt &Asm, const ASTContext &AST) {
  const unsigned Outputs = Asm.getNumOutputs();
  ptx::Statement Described = {.Text = Asm.getAsmString(),
                              .IsVolatile = Asm.isVolatile(),
                              .ReturnsOutput =
                                  Outputs == 1 &&
                                  !Asm.getOutputExpr(0)->HasSideEffects(AST)};
  // Without a colon, `%` needs no escape, though it may have one.
  if (Asm.isSimple()) {
    std::string Plain = llvm::join(llvm::split(Described.Text, "%%"), "%");
    Described.Text = llvm::join(llvm::split(Plain, '%'), "%%");
  }
  for (unsigned I = 0; I < Asm.getNumClobbers(); ++I)
    Described.ClobbersMemory |= Asm.getClobber(I) == "memory";
  for (auto [I, E] : llvm::enumerate(operandsOf(Asm))) {
    ptx::Binding &B = Described.Operands.emplace_back();
    B.Constraint = I < Outputs ? Asm.getOutputConstraint(I)
                               : Asm.getInputConstraint(I - Outputs);
    B.Name = I < Outputs ? Asm.getOutputName(I) : Asm.getInputName(I - Outputs);
    B.Ty = registerType(E->getType(), AST);
    if (Expr::EvalResult Known; (B.Constraint == "n" || B.Constraint == "i") &&
                                E->EvaluateAsInt(Known, AST))
      B.Immediate = Known.Val.getInt().extOrTrunc(64).getZExtValue();
  }
  Described.ReturnsOutput &= Outputs && Described.Operands[0].Ty;
  return Described;
}

/// Has the preprocessor give the tokens of \p Source next, untouched by the
/// user's macros.
static void enterTokens(Preprocessor &PP, StringRef Source,
                        SmallVectorImpl<Token> &Tokens) {
  SourceManager &Sources = PP.getSourceManager();
  FileID File = Sources.createFileID(
      llvm::MemoryBuffer::getMemBufferCopy(Source, "<inline PTX>"),
      SrcMgr::C_System, 0, 0,
      Sources.getLocForEndOfFile(Sources.getMainFileID()));
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, PP.getLangOpts());
  do {
    Raw.LexFromRawLexer(Tokens.emplace_back());
    if (Tokens.back().is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Tokens.back());
  } while (Tokens.back().isNot(tok::eof));
  PP.EnterTokenStream(Tokens, /*DisableMacroExpansion=*/true,
                      /*IsReinject=*/false);
}

/// Parses \p Source as if it ended the file, and keeps it out of the file's
/// declarations, which are the host's business too.
static llvm::StringMap<FunctionDecl *> parseFunctions(Sema &S,
                                                      StringRef Source) {
  SmallVector<Token> Tokens;
  enterTokens(S.PP, Source, Tokens);
  Parser::DeclGroupPtrTy Parsed;
  {
    Parser P(S.PP, S, /*SkipFunctionBodies=*/false);
    P.Initialize();
    auto Imports = Sema::ModuleImportState::NotACXX20Module;
    P.ParseTopLevelDecl(Parsed, Imports);
    S.PerformPendingInstantiations();
    S.TUScope = nullptr;
  }
  S.PP.RemoveTopOfLexerStack();
  auto *Outer = cast<NamespaceDecl>(Parsed.get().getSingleDecl());
  Outer->getLexicalDeclContext()->removeDecl(Outer);
  llvm::StringMap<FunctionDecl *> Functions;
  forEachDecl(*Outer, [&](Decl &D) {
    if (auto *F = dyn_cast<FunctionDecl>(&D); F && F->getIdentifier())
      Functions[F->getName()] = F;
  });
  return Functions;
}

static Expr *implicitCast(const ASTContext &AST, Expr *E, QualType To,
                          CastKind Kind) {
  return ImplicitCastExpr::Create(AST, To, Kind, E, nullptr, VK_PRValue, {});
}

/// \p To is a type of the same class and size as that of \p E, or a reference.
static Expr *convert(const ASTContext &AST, Expr *E, QualType To) {
  QualType Wanted = To.getNonReferenceType();
  // Clang's code generator takes this kind of cast to be explicit.
  if (To->isReferenceType())
    return AST.hasSameType(E->getType(), Wanted)
               ? E
               : CStyleCastExpr::Create(AST, Wanted, VK_LValue,
                                        CK_LValueBitCast, E, nullptr, {},
                                        AST.getTrivialTypeSourceInfo(To),
                                        E->getBeginLoc(), E->getBeginLoc());
  if (E->isGLValue())
    E = implicitCast(AST, E, E->getType().getUnqualifiedType(),
                     CK_LValueToRValue);
  if (AST.hasSameUnqualifiedType(E->getType(), To))
    return E;
  return implicitCast(AST, E, To,
                      To->isPointerType()        ? CK_BitCast
                      : To->isRealFloatingType() ? CK_FloatingCast
                                                 : CK_IntegralCast);
}

static Expr *callOf(ASTContext &AST, FunctionDecl &F, GCCAsmStmt &Asm,
                    const ptx::Statement &Described) {
  const SourceLocation At = Asm.getAsmLoc();
  const SmallVector<Expr *> Operands = operandsOf(Asm);
  SmallVector<Expr *> Args;
  for (auto [E, B] : llvm::zip(Operands, Described.Operands))
    if (B.Ty && !B.Immediate && (B.isInput() || !Described.ReturnsOutput))
      Args.push_back(convert(AST, E, F.getParamDecl(Args.size())->getType()));
  F.markUsed(AST);
  Expr *Callee = implicitCast(
      AST,
      DeclRefExpr::Create(AST, {}, {}, &F, false, At, F.getType(), VK_LValue),
      AST.getPointerType(F.getType()), CK_FunctionToPointerDecay);
  Expr *Call = CallExpr::Create(AST, Callee, Args, F.getReturnType(),
                                VK_PRValue, Asm.getRParenLoc(), {});
  if (!Described.ReturnsOutput)
    return Call;
  QualType Ty = Operands[0]->getType();
  return BinaryOperator::Create(AST, Operands[0],
                                convert(AST, Call, Ty.getUnqualifiedType()),
                                BO_Assign, Ty, VK_LValue, OK_Ordinary, At, {});
}

void expandInlinePtx(Sema &S) {
  ASTContext &AST = S.getASTContext();
  Sites Found = findSites(AST);
  std::vector<ptx::Statement> Statements;
  Found.remove_if([&](Stmt **Site) {
    auto &Asm = cast<GCCAsmStmt>(**Site);
    if (isOnlyHint(Asm, AST))
      *Site = new (AST) NullStmt(Asm.getAsmLoc());
    else
      Statements.push_back(describe(Asm, AST));
    return isa<NullStmt>(*Site);
  });
  if (Statements.empty())
    return;
  const ptx::Functions Written = ptx::writeFunctions(Statements);
  const auto Parsed = parseFunctions(S, Written.Source);
  for (auto [Site, Described, Name] :
       llvm::zip(Found, Statements, Written.Names))
    if (FunctionDecl *F = Parsed.lookup(Name); F && !F->isInvalidDecl())
      *Site = callOf(AST, *F, cast<GCCAsmStmt>(**Site), Described);
}

} // namespace cuclid
