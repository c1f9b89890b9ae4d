// Sends each expression to what lowers it, as a value or as a place.
#include "Lower/FunctionLowering.h"
#include "Lower/Int128.h"
#include "Lower/Naming.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cuclid {
using ir::Block;
using ir::Op;

/// What \p E only wraps, or null.
static const Expr *wrapped(const Expr *E) {
  switch (E->getStmtClass()) {
  case Stmt::ParenExprClass:
    return cast<ParenExpr>(E)->getSubExpr();
  case Stmt::ExprWithCleanupsClass:
  case Stmt::ConstantExprClass:
    return cast<FullExpr>(E)->getSubExpr();
  case Stmt::CXXBindTemporaryExprClass:
    return cast<CXXBindTemporaryExpr>(E)->getSubExpr();
  case Stmt::CXXDefaultArgExprClass:
    return cast<CXXDefaultArgExpr>(E)->getExpr();
  case Stmt::CXXDefaultInitExprClass:
    return cast<CXXDefaultInitExpr>(E)->getExpr();
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return cast<CXXRewrittenBinaryOperator>(E)->getSemanticForm();
  case Stmt::ChooseExprClass:
    return cast<ChooseExpr>(E)->getChosenSubExpr();
  case Stmt::PackIndexingExprClass:
    return cast<PackIndexingExpr>(E)->getSelectedExpr();
  case Stmt::CompoundLiteralExprClass:
    return E->isPRValue() ? cast<CompoundLiteralExpr>(E)->getInitializer()
                          : nullptr;
  case Stmt::InitListExprClass:
    return cast<InitListExpr>(E)->isTransparent() ||
                   cast<InitListExpr>(E)->isStringLiteralInit()
               ? cast<InitListExpr>(E)->getInit(0)
               : nullptr;
  case Stmt::UnaryOperatorClass:
    return cast<UnaryOperator>(E)->getOpcode() == UO_Extension
               ? cast<UnaryOperator>(E)->getSubExpr()
               : nullptr;
  default:
    break;
  }
  // Before C++17, a copy of a temporary that compilers leave out.
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->isElidable())
    if (const auto *Source =
            dyn_cast<MaterializeTemporaryExpr>(Copy->getArg(0)->IgnoreParens()))
      return Source->getSubExpr();
  const auto *Cast = dyn_cast<CastExpr>(E);
  if (Cast && (Cast->getCastKind() == CK_ConstructorConversion ||
               Cast->getCastKind() == CK_UserDefinedConversion ||
               (Cast->getCastKind() == CK_NoOp && E->isPRValue() &&
                !E->getType()->isScalarType())))
    return Cast->getSubExpr();
  return nullptr;
}

const Expr *unwrap(const Expr *E) {
  const Expr *Inner = wrapped(E);
  return Inner ? unwrap(Inner) : E;
}

ir::Expr *FunctionLowering::placeAfter(Block Setup, Node Place) {
  return Setup.empty() ? Place
                       : B.deref(B.after(std::move(Setup), B.addressOf(Place)));
}

ir::Expr *FunctionLowering::settle(Node Value, Block &Setup, StringRef Name) {
  if (Value->Operator == Op::Comma && Value->operand()->Inner) {
    llvm::append_range(Setup, Value->operand()->Inner->Body);
    Value = Value->operand(1);
    if (Value->Variable && Value->Variable->Generated)
      return Value;
  }
  return ir::isInvariant(Value) ? Value : B.spill(Value, Setup, Name);
}

/// \p Place, made fit to be copied: its effects move to \p Setup.
ir::Expr *FunctionLowering::stable(Node Place, Block &Setup) {
  return B.pin(Place, Setup, ir::hasEffects);
}

ir::Expr *FunctionLowering::value(const Expr *E) {
  llvm::SaveAndRestore At(B.Where);
  if (isa<CallExpr, CXXConstructExpr, DeclRefExpr, CXXNewExpr>(E) &&
      E->getBeginLoc().isValid())
    B.Where = Unit.locate(E->getExprLoc());
  if (const auto *Immediate = dyn_cast<ConstantExpr>(E);
      Immediate && Immediate->isImmediateInvocation())
    return Unit.constant(Immediate->getAPValueResult(), E->getType());
  if (const Expr *Inner = wrapped(E)) {
    Node Result = value(Inner);
    // A macro's brackets are there for safety, not for the reader.
    Result->Parens |=
        isa<ParenExpr>(E) && Result->Operator != Op::Comma &&
        (E->getBeginLoc().isFileID() ||
         (Result->is(ir::ExprKind::Binary) &&
          ir::precedence(Result->Operator) < ir::precedence(Op::Add)));
    return asMacro(E, Result);
  }
  if (E->isGLValue())
    return asMacro(E, read(E));
  return asMacro(E, needsObject(E) ? temporary(E) : compute(E));
}

ir::Expr *FunctionLowering::compute(const Expr *E) {
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return cast(Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return binary(Binary);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return call(Call);
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return conditional(Choice, [&](const Expr *Arm) { return value(Arm); });
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    if (Construct->getConstructor()->isTrivial())
      return Construct->getNumArgs() ? value(Construct->getArg(0))
                                     : B.zero(typeOf(E));
    Nodes Args;
    addArguments(Args, nullptr,
                 {Construct->getArgs(), Construct->getNumArgs()});
    return B.call(Unit.function(Construct->getConstructor()), Args);
  }
  switch (E->getStmtClass()) {
  case Stmt::UnaryOperatorClass:
    return unary(llvm::cast<UnaryOperator>(E));
  case Stmt::DeclRefExprClass:
    return declared(llvm::cast<DeclRefExpr>(E)->getDecl());
  case Stmt::MemberExprClass:
    return declared(llvm::cast<MemberExpr>(E)->getMemberDecl());
  case Stmt::CXXThisExprClass:
    return Self ? B.convert(B.addressOf(copyOf(Self)), typeOf(E))
                : unsupported(E);
  case Stmt::InitListExprClass:
  case Stmt::CXXParenListInitExprClass:
  case Stmt::LambdaExprClass:
    return aggregate(E);
  case Stmt::CXXStdInitializerListExprClass: {
    Node Array = place(llvm::cast<CXXStdInitializerListExpr>(E)->getSubExpr());
    return B.init(
        typeOf(E),
        {B.decay(Array), B.number(static_cast<int64_t>(Array->Ty->Count))});
  }
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return templateParameter(llvm::cast<SubstNonTypeTemplateParmExpr>(E));
  case Stmt::OpaqueValueExprClass:
    return copyOf(Places.lookup(E));
  case Stmt::ArrayInitIndexExprClass:
    return copyOf(ArrayIndex);
  case Stmt::CXXNewExprClass:
    return newExpression(llvm::cast<CXXNewExpr>(E));
  case Stmt::CXXDeleteExprClass:
    return deleteExpression(llvm::cast<CXXDeleteExpr>(E));
  case Stmt::StmtExprClass:
    return statementExpression(llvm::cast<StmtExpr>(E));
  default:
    return literal(E);
  }
}

static std::optional<ir::Geometry> geometryOf(const Expr *E) {
  const auto *Named = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
  return llvm::StringSwitch<std::optional<ir::Geometry>>(
             Named ? annotation(Named->getDecl()).value_or("") : "")
      .Case("threadIdx", ir::Geometry::ThreadIdx)
      .Case("blockIdx", ir::Geometry::BlockIdx)
      .Case("blockDim", ir::Geometry::BlockDim)
      .Case("gridDim", ir::Geometry::GridDim)
      .Default(std::nullopt);
}

static bool isStore(const Expr *E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return Binary->isAssignmentOp();
  return isa<UnaryOperator>(E) &&
         cast<UnaryOperator>(E)->isIncrementDecrementOp();
}

/// Reading often needs no object: a temporary's member, or a chosen operand.
ir::Expr *FunctionLowering::read(const Expr *E) {
  if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field && !Member->getBase()->HasSideEffects(AST))
      if (Node Constant = Unit.named(Member->getMemberDecl()))
        return Constant;
    if (std::optional<ir::Geometry> Which = geometryOf(Member->getBase());
        Which && Field)
      return B.geometry(*Which, Field->getFieldIndex());
    if (Field && Field->isBitField())
      return isInt128(Field->getType(), AST)
                 ? unsupported(E)
                 : Unit.readBits(objectOf(Member), Field);
    if (Field && !Member->isArrow() && !Field->getType()->isReferenceType() &&
        !isPinned(Member->getBase()->getType()) &&
        !Field->getType()->isArrayType() &&
        Unit.layout(llvm::cast<CXXRecordDecl>(Field->getParent()))
            .Fields.contains(Field))
      return Unit.field(value(Member->getBase()), Field);
  } else if (const auto *Named = dyn_cast<DeclRefExpr>(E)) {
    if (std::optional<ir::Geometry> Which = geometryOf(E))
      return B.init(typeOf(E), {B.geometry(*Which, 0), B.geometry(*Which, 1),
                                B.geometry(*Which, 2)});
    if (Places.contains(Named->getDecl()))
      return place(E);
    if (const auto *Part = dyn_cast<BindingDecl>(Named->getDecl()))
      return value(Part->getBinding());
    if (Node Constant = Unit.named(Named->getDecl()))
      return Constant;
  } else if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(E)) {
    if (!isPinned(E->getType()))
      return value(Temporary->getSubExpr());
  } else if (const auto *Cast = dyn_cast<CastExpr>(E);
             Cast && Cast->getCastKind() == CK_NoOp &&
             !E->getType().isVolatileQualified()) {
    return value(Cast->getSubExpr());
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E)) {
    return conditional(Choice, [&](const Expr *Arm) { return value(Arm); });
  } else if (const auto *Comma = dyn_cast<BinaryOperator>(E);
             Comma && (Comma->isCommaOp() || Comma->isAssignmentOp())) {
    return binary(Comma);
  } else if (isStore(E)) {
    return unary(llvm::cast<UnaryOperator>(E));
  }
  return place(E);
}

ir::Expr *FunctionLowering::place(const Expr *E) {
  llvm::SaveAndRestore At(B.Where);
  E = unwrap(E);
  if (isa<CallExpr, DeclRefExpr>(E) && E->getBeginLoc().isValid())
    B.Where = Unit.locate(E->getExprLoc());
  return E->isPRValue() ? temporary(E) : computePlace(E);
}

ir::Expr *FunctionLowering::computePlace(const Expr *E) {
  Block Setup;
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return cast(Cast);
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return referent(call(Call), AST.getLValueReferenceType(E->getType()));
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(E))
    return referent(
        conditional(Choice, [&](const Expr *Arm) { return bind(Arm); }),
        AST.getLValueReferenceType(E->getType()));
  if (isStore(E)) {
    Node Target = nullptr;
    Node Stored = store(E, &Target, Setup);
    Setup.push_back(B.eval(Stored));
    return Target ? placeAfter(Setup, Target) : unsupported(E);
  }
  switch (E->getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return geometryOf(E) ? temporary(read(E))
                         : declared(llvm::cast<DeclRefExpr>(E)->getDecl());
  case Stmt::MemberExprClass: {
    const auto *Member = llvm::cast<MemberExpr>(E);
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl()))
      return Field->isBitField() ? unsupported(E)
                                 : referent(Unit.field(objectOf(Member), Field),
                                            Field->getType());
    discard(Member->getBase(), Setup);
    Node Static = declared(Member->getMemberDecl());
    return Static->isPlace() ? placeAfter(Setup, Static)
                             : B.after(Setup, Static);
  }
  case Stmt::ArraySubscriptExprClass: {
    const auto *Element = llvm::cast<ArraySubscriptExpr>(E);
    Node Base = value(Element->getBase());
    return Base->Ty->isPointer()
               ? B.index(Base, asCount(value(Element->getIdx())))
               : unsupported(E);
  }
  case Stmt::UnaryOperatorClass:
    if (llvm::cast<UnaryOperator>(E)->getOpcode() != UO_Deref)
      break;
    return referent(value(llvm::cast<UnaryOperator>(E)->getSubExpr()),
                    AST.getLValueReferenceType(E->getType()));
  case Stmt::BinaryOperatorClass: {
    const auto *Binary = llvm::cast<BinaryOperator>(E);
    if (Binary->isCommaOp()) {
      discard(Binary->getLHS(), Setup);
      return placeAfter(Setup, place(Binary->getRHS()));
    }
    Node Object = Binary->getOpcode() == BO_PtrMemI ? value(Binary->getLHS())
                                                    : bind(Binary->getLHS());
    Node Bytes = B.cast(Object, M.pointerTo(M.intType(8), Object->Ty->Via));
    return B.deref(B.cast(B.binary(Op::Add, Bytes, value(Binary->getRHS())),
                          Unit.pointerTo(E->getType())));
  }
  case Stmt::MaterializeTemporaryExprClass: {
    const auto *Temporary = llvm::cast<MaterializeTemporaryExpr>(E);
    return temporary(Temporary->getSubExpr(), Temporary->getExtendingDecl());
  }
  case Stmt::CompoundLiteralExprClass:
    return temporary(llvm::cast<CompoundLiteralExpr>(E)->getInitializer());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return place(llvm::cast<SubstNonTypeTemplateParmExpr>(E)->getReplacement());
  case Stmt::OpaqueValueExprClass:
    return copyOf(Places.lookup(E));
  case Stmt::StringLiteralClass:
  case Stmt::PredefinedExprClass:
    return literal(E);
  default:
    break;
  }
  return unsupported(E);
}

ir::Expr *FunctionLowering::objectOf(const MemberExpr *E) {
  return E->isArrow() ? B.deref(value(E->getBase())) : place(E->getBase());
}

ir::Expr *FunctionLowering::bind(const Expr *E) {
  if (E->getType()->isFunctionType())
    return place(E);
  return B.convert(B.addressOf(place(E)), Unit.pointerTo(E->getType()));
}

ir::Expr *FunctionLowering::referent(Node Stored, QualType Declared) {
  return Declared->isReferenceType() && Stored->Ty->isPointer()
             ? B.deref(Stored)
             : Stored;
}

ir::Expr *FunctionLowering::declared(const ValueDecl *D) {
  if (Node Known = Places.lookup(D)) {
    Node Copy = copyOf(Known);
    return Copy->Variable ? B.ref(Copy->Variable) : Copy;
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Unit.functionId(Function);
  if (const auto *Part = dyn_cast<BindingDecl>(D))
    return place(Part->getBinding());
  if (const auto *Object = dyn_cast<TemplateParamObjectDecl>(D))
    return temporary(Unit.constant(Object->getValue(), D->getType()));
  if (const auto *V = dyn_cast<VarDecl>(D)) {
    if (ir::Var *Lowered = Unit.variable(V))
      return referent(B.ref(Lowered), V->getType());
  } else if (Node Constant = Unit.named(D)) {
    return Constant;
  } else {
    Unit.problem("this use of '" + sourceName(D) + "'",
                 "copy it to a variable first");
  }
  return B.deref(B.zero(Unit.pointerTo(D->getType().getNonReferenceType())));
}

ir::Expr *
FunctionLowering::conditional(const AbstractConditionalOperator *E,
                              llvm::function_ref<Node(const Expr *)> Arm) {
  Block Setup;
  if (const auto *Elvis = dyn_cast<BinaryConditionalOperator>(E)) {
    const Expr *Common = Elvis->getCommon();
    Places[Elvis->getOpaqueValue()] = Common->isGLValue()
                                          ? stable(place(Common), Setup)
                                          : B.spill(value(Common), Setup);
  }
  Node Condition = value(E->getCond());
  Node Then = inBranch([&] { return Arm(E->getTrueExpr()); });
  Node Else = inBranch([&] { return Arm(E->getFalseExpr()); });
  if (Then->Ty->isVoid() || Else->Ty->isVoid()) {
    auto AsBlock = [&](Node Done) {
      return ir::hasEffects(Done) && !(Done->Inner && Done->Inner->Body.empty())
                 ? Block{B.eval(Done)}
                 : Block();
    };
    Block First = AsBlock(Then), Second = AsBlock(Else);
    Setup.push_back(First.empty() ? B.ifThen(B.negate(Condition), Second)
                                  : B.ifThen(Condition, First, Second));
    return B.after(Setup, nullptr);
  }
  return B.after(Setup, B.conditional(Condition, Then, Else));
}

ir::Expr *FunctionLowering::statementExpression(const StmtExpr *E) {
  if (!Defining)
    return unsupported(E);
  const CompoundStmt *Body = E->getSubStmt();
  if (E->getType()->isVoidType())
    return B.after({B.stmt(ir::StmtKind::Block, nullptr, scope(Body))},
                   nullptr);
  ir::Var *Result = B.variable("result", typeOf(E));
  Block Inner;
  size_t Depth = Cleanups.size();
  for (const Stmt *S : llvm::drop_end(Body->body()))
    statement(S, Inner);
  const Expr *Last = llvm::cast<ValueStmt>(Body->body_back())->getExprStmt();
  complete(Inner, [&](Block &Out) { initialize(B.ref(Result), Last, Out); });
  leaveTo(Depth, Inner);
  Cleanups.resize(Depth);
  return B.after({B.decl(Result), B.stmt(ir::StmtKind::Block, nullptr, Inner)},
                 B.ref(Result));
}

void FunctionLowering::discard(const Expr *E, Block &Out) {
  E = unwrap(E);
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && Cast->getCastKind() == CK_ToVoid)
    return discard(Cast->getSubExpr(), Out);
  if (!E->HasSideEffects(AST) && !isa<CallExpr>(E))
    return;
  Node Done = nullptr;
  if (const auto *Call = dyn_cast<CallExpr>(E); Call && !needsObject(E))
    Done = call(Call);
  else
    Done = value(E);
  // What is left once the statements have run may be only a name for the
  // result.
  while (Done->is(ir::ExprKind::Deref) ||
         (Done->is(ir::ExprKind::AddressOf) &&
          Done->operand()->is(ir::ExprKind::Deref)))
    Done = Done->operand();
  if (Done->Operator == Op::Comma && Done->operand()->Inner &&
      !ir::hasEffects(Done->operand(1)))
    Done = Done->operand();
  if (Done->Inner)
    llvm::append_range(Out, Done->Inner->Body);
  else if (ir::hasEffects(Done))
    Out.push_back(B.eval(Done));
}

ir::Expr *FunctionLowering::unsupported(const Stmt *S) {
  static constexpr struct {
    Stmt::StmtClass Class;
    const char *What, *Hint;
  } Known[] = {
      {Stmt::GCCAsmStmtClass, "inline PTX in an initialiser",
       "move it into a function"},
      {Stmt::CUDAKernelCallExprClass, "a launch from device code",
       "launch the kernel from the host"},
      {Stmt::CXXThrowExprClass, "'throw'",
       "CUDA has no exceptions in device code; use assert"},
      {Stmt::CXXTryStmtClass, "'try'", "CUDA has no exceptions in device code"},
      {Stmt::CXXTypeidExprClass, "'typeid'",
       "CUDA has no run-time types in device code"},
      {Stmt::CXXDynamicCastExprClass, "'dynamic_cast'",
       "use static_cast or a virtual function"},
      {Stmt::IndirectGotoStmtClass, "a computed goto", "use a switch"},
      {Stmt::RecoveryExprClass, "this use of host code",
       "declare what it calls __host__ __device__"},
  };
  if (S->getBeginLoc().isValid())
    B.Where = Unit.locate(S->getBeginLoc());
  const auto *Row = llvm::find_if(
      Known, [&](const auto &R) { return R.Class == S->getStmtClass(); });
  if (Row != std::end(Known))
    Unit.problem(Row->What, Row->Hint);
  else
    Unit.problem(Twine("this construct (") + S->getStmtClassName() + ")",
                 "write it another way, and please report it");
  const auto *E = dyn_cast<Expr>(S);
  if (!E || E->getType()->isVoidType())
    return B.after({}, nullptr);
  const ir::Type *Ty = M.intType();
  if (!E->isTypeDependent())
    Unit.succeeds([&] { Ty = typeOf(E); });
  return B.deref(B.zero(M.pointerTo(Ty)));
}

} // namespace cuclid
