// C++'s built-in operators and conversions.
#include "Lower/FunctionLowering.h"
#include "Lower/Int128.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/bit.h"

using namespace clang;

namespace cuclid {
using ir::Block;
using ir::Op;

/// The two have the same spellings.
static Op lowerOperator(StringRef Spelt, Op First, Op Last) {
  for (auto I = static_cast<unsigned>(First); I <= static_cast<unsigned>(Last);
       ++I)
    if (ir::spelling(static_cast<Op>(I)) == Spelt)
      return static_cast<Op>(I);
  return Op::None;
}

static Op lowerOperator(const BinaryOperator *E) {
  return lowerOperator(E->getOpcodeStr().drop_back(E->isAssignmentOp()),
                       Op::Comma, Op::Rem);
}

static Op lowerOperator(const UnaryOperator *E) {
  return lowerOperator(UnaryOperator::getOpcodeStr(E->getOpcode()),
                       E->isPostfix() ? Op::PostInc : Op::Plus, Op::PostDec);
}

ir::Expr *FunctionLowering::unary(const UnaryOperator *E) {
  if (E->isIncrementDecrementOp()) {
    Block Setup;
    Node Stored = store(E, nullptr, Setup);
    return B.after(Setup, Stored);
  }
  if (E->getOpcode() == UO_AddrOf)
    return E->getType()->isMemberPointerType() ? literal(E)
                                               : bind(E->getSubExpr());
  Op Operator = lowerOperator(E);
  if (Operator == Op::None)
    return unsupported(E);
  Node Operand = value(E->getSubExpr());
  if (isInt128(E->getType(), AST))
    return Int128Lowering(Unit).operate(Operator, E->getType(), Operand);
  return Operator == Op::Plus && !E->getType()->isArithmeticType()
             ? Operand
             : B.unary(Operator, Operand);
}

ir::Expr *FunctionLowering::binary(const BinaryOperator *E) {
  Block Setup;
  if (E->isAssignmentOp()) {
    Node Stored = store(E, nullptr, Setup);
    return B.after(Setup, Stored);
  }
  if (E->isCommaOp()) {
    discard(E->getLHS(), Setup);
    Node Right = value(E->getRHS());
    if (Setup.size() == 1 && Setup.front()->is(ir::StmtKind::Expr))
      return B.binary(Op::Comma, Setup.front()->Value, Right);
    return B.after(Setup, Right);
  }
  if (E->getOpcode() == BO_Cmp ||
      E->getLHS()->getType()->isMemberFunctionPointerType())
    return compare(E);
  Op Operator = lowerOperator(E);
  Node Left = value(E->getLHS());
  Node Right = E->isLogicalOp() ? inBranch([&] { return value(E->getRHS()); })
                                : value(E->getRHS());
  if (Operator == Op::None)
    return unsupported(E);
  if (ir::isShift(Operator) || E->getType()->isPointerType()) {
    Right = asCount(Right);
    Left = ir::isShift(Operator) ? Left : asCount(Left);
  }
  return operate(Operator, E->getLHS()->getType(), Left, Right);
}

ir::Expr *FunctionLowering::asCount(Node Value) {
  return Value->Ty->isRecord() ? B.cast(B.member(Value, 0), M.intType(64))
                               : Value;
}

ir::Expr *FunctionLowering::operate(Op Operator, QualType Ty, Node Left,
                                    Node Right) {
  return isInt128(Ty, AST) && Left->Ty->isRecord()
             ? Int128Lowering(Unit).operate(Operator, Ty, Left, Right)
             : B.binary(Operator, Left, Right);
}

/// `<=>`, whose result is a struct of one byte, and equality of method
/// pointers.
ir::Expr *FunctionLowering::compare(const BinaryOperator *E) {
  Block Setup;
  Node Left = B.spill(value(E->getLHS()), Setup, "left");
  Node Right = B.spill(value(E->getRHS()), Setup, "right");
  const QualType Compared = E->getLHS()->getType();
  if (E->getOpcode() != BO_Cmp) {
    auto Same = [&](unsigned I) {
      return B.binary(Op::Eq, B.member(copyOf(Left), I),
                      B.member(copyOf(Right), I));
    };
    Node Equal = B.binary(Op::LogicalAnd, Same(0), Same(1));
    return B.after(Setup, E->getOpcode() == BO_EQ ? Equal : B.negate(Equal));
  }
  const ComparisonCategoryInfo &Category =
      AST.CompCategories.getInfoForType(E->getType());
  auto Of = [&](const ComparisonCategoryInfo::ValueInfo *Result) {
    return B.number(Result->getIntValue().getExtValue());
  };
  auto If = [&](Op Operator, const ComparisonCategoryInfo::ValueInfo *Result,
                Node Else) {
    return B.conditional(
        operate(Operator, Compared, copyOf(Left), copyOf(Right)), Of(Result),
        Else);
  };
  Node Rest = Category.isPartial() ? If(Op::Eq, Category.getEqualOrEquiv(),
                                        Of(Category.getUnordered()))
                                   : Of(Category.getEqualOrEquiv());
  return B.after(
      Setup, B.init(typeOf(E), If(Op::Lt, Category.getLess(),
                                  If(Op::Gt, Category.getGreater(), Rest))));
}

ir::Expr *FunctionLowering::store(const Expr *E, Node *Target, Block &Setup) {
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  const Expr *Changed =
      Binary ? Binary->getLHS() : llvm::cast<UnaryOperator>(E)->getSubExpr();
  Op Operator = Binary ? lowerOperator(Binary)
                       : lowerOperator(llvm::cast<UnaryOperator>(E));
  Node Operand = Binary ? value(Binary->getRHS()) : nullptr;
  const auto *Compound = dyn_cast<CompoundAssignOperator>(E);
  const QualType Ty = Changed->getType();
  const QualType Working = Compound ? Compound->getComputationLHSType() : Ty;
  if (Compound && (ir::isShift(Operator) || Ty->isPointerType()))
    Operand = asCount(Operand);
  const bool HasInt128 =
      Operator != Op::None && (isInt128(Ty, AST) || isInt128(Working, AST));
  if (Changed->refersToBitField())
    return HasInt128 || isInt128(Ty, AST)
               ? unsupported(E)
               : storeBits(Changed, Operator, Operand, Setup);
  if (HasInt128)
    return storeInt128({Changed, Working, Operator, Operand}, Target, Setup);

  Node Place = place(Changed);
  // C's own conversion from floating point is not NVIDIA's.
  bool Converts = Operand && Place->Ty->isInt() && Operand->Ty->isFloat();
  bool MayBecomeCall = ir::isShift(Operator) ||
                       (Place->Ty->isInt() &&
                        (Operator == ir::Op::Div || Operator == ir::Op::Rem));
  if ((Target || Converts || MayBecomeCall) && ir::hasEffects(Place)) {
    if (Operand && !ir::isInvariant(Operand))
      Operand = B.spill(Operand, Setup, "value");
    Place = stable(Place, Setup);
  }
  if (Target)
    *Target = copyOf(Place);
  if (!Converts)
    return Operand ? B.assign(Place, Operand, Operator)
                   : B.unary(Operator, Place);
  if (ir::hasEffects(Operand))
    Operand = B.spill(Operand, Setup, "value");
  return B.assign(
      Place, convert(B.binary(Operator, copyOf(Place), Operand), Place->Ty));
}

ir::Expr *FunctionLowering::storeInt128(Update U, Node *Target, Block &Setup) {
  const QualType Ty = U.Changed->getType();
  Int128Lowering Wide(Unit);
  const bool IsPostfix = U.Operator >= Op::PostInc;
  if (!U.Operand) {
    const bool Adds = U.Operator == Op::PreInc || U.Operator == Op::PostInc;
    U.Operator = Adds ? Op::Add : Op::Sub;
    U.Operand = Wide.constant(llvm::APInt(128, 1));
  }
  Node Operand = settle(U.Operand, Setup, "value");
  Node Place = stable(place(U.Changed), Setup);
  if (Target)
    *Target = copyOf(Place);
  Node Old = IsPostfix ? B.spill(copyOf(Place), Setup, "old") : Place;
  Node New = operate(U.Operator, U.Working,
                     Wide.convert(copyOf(Old), Ty, U.Working), Operand);
  Node Stored = B.assign(Place, Wide.convert(New, U.Working, Ty));
  if (!IsPostfix)
    return Stored;
  Setup.push_back(B.eval(Stored));
  return Old;
}

ir::Expr *FunctionLowering::storeBits(const Expr *Target, Op Operator,
                                      Node Operand, Block &Setup) {
  Target = unwrap(Target);
  if (const auto *Named = dyn_cast<DeclRefExpr>(Target))
    Target = llvm::cast<BindingDecl>(Named->getDecl())->getBinding();
  const auto *Member = dyn_cast<MemberExpr>(Target);
  if (!Member)
    return unsupported(Target);
  const auto *Field = llvm::cast<FieldDecl>(Member->getMemberDecl());
  if (Operand && ir::hasEffects(Operand))
    Operand = B.spill(Operand, Setup, "value");
  Node Object = stable(objectOf(Member), Setup);
  if (Operator == Op::None)
    return Unit.writeBits(Object, Field, Operand);

  Node Old = Unit.readBits(copyOf(Object), Field);
  bool IsPostfix = Operator >= Op::PostInc;
  if (IsPostfix)
    Old = B.spill(Old, Setup, "old");
  if (!Operand) {
    Operand = B.number(1);
    Operator =
        Operator == Op::PreInc || Operator == Op::PostInc ? Op::Add : Op::Sub;
  }
  QualType Promoted =
      AST.isPromotableBitField(const_cast<MemberExpr *>(Member));
  Node Widened = Promoted.isNull() ? Old : B.convert(Old, Unit.type(Promoted));
  Node Stored = Unit.writeBits(
      Object, Field, convert(B.binary(Operator, Widened, Operand), Old->Ty));
  if (!IsPostfix)
    return Stored;
  Setup.push_back(B.eval(Stored));
  return copyOf(Old);
}

/// Converts between arithmetic types. NVIDIA saturates where C is undefined,
/// and reaches narrow integers by way of 32 bits.
ir::Expr *FunctionLowering::convert(Node Value, const ir::Type *To,
                                    bool Explicit) {
  if (Value->is(ir::ExprKind::Literal) && Value->Ty->isFloat() &&
      To->isFloat() && To->Bits < Value->Ty->Bits)
    return B.real(To, static_cast<float>(llvm::bit_cast<double>(Value->Bits)));
  if (Value->Ty->isFloat() && To->isInt()) {
    const ir::Type *Wide = M.intType(std::max(To->Bits, 32U), To->Signed);
    std::string Name =
        Value->Ty->Bits == 32 && Wide->Bits == 32
            ? llvm::formatv("convert_{0}_sat", Wide->scalarName()).str()
            : llvm::formatv("cuclid_{0}_to_{1}", Value->Ty->scalarName(),
                            Wide->scalarName())
                  .str();
    Value = B.builtin(Name, Wide, Value);
  }
  return Explicit ? B.cast(Value, To) : B.convert(Value, To);
}

static int64_t baseOffset(const ASTContext &AST, const CXXRecordDecl *Class,
                          const CastExpr *E) {
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Step : E->path()) {
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    Offset +=
        AST.getASTRecordLayout(Class).getBaseClassOffset(Base).getQuantity();
    Class = Base;
  }
  return Offset;
}

static bool isVirtualPath(const CastExpr *E) {
  return llvm::any_of(E->path(), std::mem_fn(&CXXBaseSpecifier::isVirtual));
}

static const CXXRecordDecl *classOf(const Expr *E) {
  return E->getType()->getPointeeOrArrayElementType()->getAsCXXRecordDecl();
}

/// The base of \p Object, or the object whose base it is.
ir::Expr *FunctionLowering::castClass(Node Object, const CastExpr *E) {
  if (E->getCastKind() == CK_BaseToDerived) {
    Node Pointer = B.addressOf(Object);
    return B.deref(Unit.offsetPointer(
        Pointer, -baseOffset(AST, classOf(E), E),
        M.pointerTo(Unit.layout(classOf(E)).Ty, Pointer->Ty->Via), true));
  }
  Block Setup;
  if (isVirtualPath(E))
    Object = stable(Object, Setup);
  const CXXRecordDecl *Class = classOf(E->getSubExpr());
  for (const CXXBaseSpecifier *Step : E->path()) {
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    Object = Step->isVirtual() ? Unit.virtualBase(Object, Class, Base)
                               : Unit.base(Object, Class, Base);
    Class = Base;
  }
  return placeAfter(Setup, Object);
}

ir::Expr *FunctionLowering::castMemberPointer(const CastExpr *E) {
  if (Node Known = Unit.evaluate(E))
    return Known;
  Block Setup;
  Node Pointer = B.spill(value(E->getSubExpr()), Setup, "member");
  bool IsMethod = Pointer->Ty->isRecord();
  Node IsSet = IsMethod ? B.convert(B.member(copyOf(Pointer), 0), M.boolType())
                        : B.binary(Op::Ne, copyOf(Pointer), B.number(-1));
  if (E->getCastKind() == CK_MemberPointerToBoolean)
    return B.after(Setup, IsSet);
  bool ToDerived = E->getCastKind() == CK_BaseToDerivedMemberPointer;
  const auto *Derived =
      (ToDerived ? E : E->getSubExpr())->getType()->castAs<MemberPointerType>();
  Node Distance =
      B.number(baseOffset(AST, Derived->getMostRecentCXXRecordDecl(), E));
  Setup.push_back(B.ifThen(
      IsSet, {B.eval(B.assign(IsMethod ? B.member(copyOf(Pointer), 1)
                                       : copyOf(Pointer),
                              Distance, ToDerived ? Op::Add : Op::Sub))}));
  return B.after(Setup, Pointer);
}

ir::Expr *FunctionLowering::decay(const Expr *Array) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(unwrap(Array)))
    return conditional(Choice, [&](const Expr *Arm) { return decay(Arm); });
  return B.decay(place(Array));
}

ir::Expr *FunctionLowering::cast(const CastExpr *E) {
  const Expr *From = E->getSubExpr();
  const auto *Implicit = dyn_cast<ImplicitCastExpr>(E);
  bool Explicit = !Implicit || Implicit->isPartOfExplicitCast();
  Block Setup;
  switch (E->getCastKind()) {
  case CK_LValueToRValue:
  case CK_FunctionToPointerDecay:
    return value(From);
  case CK_NoOp:
    if (E->isPRValue())
      return B.convert(value(From), typeOf(E));
    [[fallthrough]];
  case CK_LValueBitCast:
    return referent(B.convert(bind(From), Unit.pointerTo(E->getType())),
                    AST.getLValueReferenceType(E->getType()));
  case CK_LValueToRValueBitCast:
    return B.deref(
        B.cast(bind(From), Unit.pointerTo(E->getType().withConst())));
  case CK_ArrayToPointerDecay:
    return decay(From);
  case CK_NullToPointer:
  case CK_ToVoid:
    discard(From, Setup);
    return B.after(Setup,
                   E->getType()->isVoidType() ? nullptr : B.zero(typeOf(E)));
  case CK_FloatingToIntegral:
  case CK_FloatingCast:
    if (E->getCastKind() == CK_FloatingToIntegral ||
        typeOf(E)->Bits < typeOf(From)->Bits)
      if (Node Known = Unit.evaluate(E))
        return Known;
    [[fallthrough]];
  case CK_IntegralCast:
  case CK_IntegralToBoolean:
  case CK_IntegralToFloating:
  case CK_FloatingToBoolean:
  case CK_PointerToBoolean:
  case CK_BitCast:
  case CK_IntegralToPointer:
  case CK_PointerToIntegral:
    if (isInt128(From->getType(), AST) || isInt128(E->getType(), AST)) {
      Node Known = Unit.evaluate(E);
      return Known ? Known
                   : Int128Lowering(Unit).convert(value(From), From->getType(),
                                                  E->getType());
    }
    return convert(value(From), typeOf(E), Explicit);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived: {
    if (!E->getType()->isPointerType())
      return castClass(place(From), E);
    Node Pointer = value(From);
    const Expr *Derived = E->getCastKind() == CK_BaseToDerived ? E : From;
    bool MayBeNull =
        E->getCastKind() != CK_UncheckedDerivedToBase &&
        (isVirtualPath(E) || baseOffset(AST, classOf(Derived), E)) &&
        !isa<CXXThisExpr>(From->IgnoreParenImpCasts()) &&
        !Pointer->is(ir::ExprKind::AddressOf);
    if (MayBeNull && ir::hasEffects(Pointer))
      Pointer = settle(Pointer, Setup, "object");
    Node Moved = B.addressOf(castClass(B.deref(Pointer), E));
    return B.after(Setup, MayBeNull ? B.conditional(copyOf(Pointer), Moved,
                                                    B.zero(Moved->Ty))
                                    : Moved);
  }
  case CK_NullToMemberPointer:
  case CK_MemberPointerToBoolean:
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
    return castMemberPointer(E);
  default:
    return unsupported(E);
  }
}

} // namespace cuclid
