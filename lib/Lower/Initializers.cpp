// Variables, and how objects get their first value. Where C's initialisers can
// say it, they do; otherwise the object is declared and then filled in.
#include "Lower/FunctionLowering.h"
#include "Lower/Naming.h"
#include "clang/AST/Attr.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cuclid {
using ir::Block;

namespace {
/// The parts of any expression that lists them: braces, brackets, captures.
struct PartList {
  explicit PartList(const Expr *E) {
    if (const auto *Braces = dyn_cast<InitListExpr>(E)) {
      Parts = Braces->inits();
      Filler = Braces->getArrayFiller();
      UnionField = Braces->getInitializedFieldInUnion();
    } else if (const auto *Brackets = dyn_cast<CXXParenListInitExpr>(E)) {
      Parts = Brackets->getInitExprs();
      Filler = Brackets->getArrayFiller();
      UnionField = Brackets->getInitializedFieldInUnion();
    } else {
      const auto *Lambda = cast<LambdaExpr>(E);
      Parts = {Lambda->capture_init_begin(), Lambda->capture_init_end()};
    }
    const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
    if (UnionField)
      Members = {UnionField};
    if (!Class || Class->isUnion())
      return;
    for (const CXXBaseSpecifier &Base : Class->bases())
      Members.push_back(Base.getType()->getAsCXXRecordDecl()->getDefinition());
    for (const FieldDecl *Field : Class->fields())
      if (!Field->isUnnamedBitField())
        Members.push_back(Field);
  }

  ArrayRef<Expr *> Parts;
  const Expr *Filler = nullptr;
  const FieldDecl *UnionField = nullptr;
  /// For a class, the base or field that each part is for.
  SmallVector<const Decl *> Members;
};

bool isList(const Expr *E) {
  return isa<InitListExpr, CXXParenListInitExpr, LambdaExpr>(E);
}

/// Does \p E leave its object all zeros?
bool isZeros(const Expr *E) {
  E = unwrap(E);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E))
    return Construct->getConstructor()->isTrivial() && !Construct->getNumArgs();
  if (isa<InitListExpr>(E) && !E->getType()->isMemberDataPointerType()) {
    PartList List(E);
    return llvm::all_of(List.Parts, isZeros) &&
           (!List.Filler || isZeros(List.Filler));
  }
  return isa<ImplicitValueInitExpr>(E) &&
         !E->getType()->isMemberDataPointerType();
}

/// Does \p E leave its object as it was?
bool isNothing(const Expr *E) {
  const auto *Construct = dyn_cast<CXXConstructExpr>(unwrap(E));
  return Construct && !Construct->requiresZeroInitialization() &&
         isEmptyConstructor(Construct->getConstructor());
}

bool mentionsThis(const Stmt *S) {
  return S &&
         (isa<CXXThisExpr>(S) || llvm::any_of(S->children(), mentionsThis));
}
} // namespace

/// Is it integer arithmetic on template parameters and literals alone?
static bool isParameterArithmetic(const Stmt *S) {
  if (!isa<BinaryOperator, ParenExpr, ImplicitCastExpr, IntegerLiteral,
           SubstNonTypeTemplateParmExpr>(S))
    return false;
  return llvm::cast<Expr>(S)->getType()->isIntegerType() &&
         llvm::all_of(S->children(), isParameterArithmetic);
}

void FunctionLowering::declare(const VarDecl *V, Block &Out) {
  if (!V->hasLocalStorage() || V->hasAttr<CUDASharedAttr>()) {
    if (V->hasAttr<CUDASharedAttr>())
      Unit.variable(V)->Comment = commentBeside(V->getEndLoc());
    return;
  }
  QualType Ty = V->getType();
  const Expr *Init = V->getInit();
  Node Object = ResultObject;
  if (ResultObject && V->isNRVOVariable()) {
    Places[V] = ResultObject;
  } else {
    ir::Var *Local = Unit.describe(V, ir::Storage::Auto);
    if (V->isImplicit())
      Local->Name = StringRef(Local->Name).trim("_0123456789");
    Object = B.ref(Local);
    Places[V] = referent(Object, Ty);
    Node Value = nullptr;
    if (V->isConstexpr() && Local->Ty->isArithmetic() &&
        !isParameterArithmetic(Init) &&
        !UnitLowering::isConstantTree(Value = Unit.spelledConstant(Init)))
      Value = nullptr;
    if (Init && !isNothing(Init) &&
        (Ty->isReferenceType() || !needsObject(Init)))
      Value = Value ? Value
                    : complete([&](Block &) { return initialValue(Ty, Init); });
    Local->Const &= Value != nullptr;
    Out.push_back(B.decl(Local, Value));
    if (std::optional<int64_t> Known =
            Value ? ir::integerValue(Out.back()->Value) : std::nullopt;
        Known && Local->Const)
      Local->Init = B.number(Local->Ty, *Known);
    Init = Value ? nullptr : Init;
  }
  if (Init)
    complete(Out, [&](Block &Inner) { initialize(Object, Init, Inner); });
  if (Ty.isDestructedType())
    Cleanups.push_back({Object, Ty, nullptr, {V->getLocation(), ScopeEnd}});
  if (const auto *Whole = dyn_cast<DecompositionDecl>(V))
    for (const BindingDecl *Part : Whole->flat_bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declare(Holder, Out);
}

bool FunctionLowering::needsObject(const Expr *Init) {
  Init = unwrap(Init);
  QualType Ty = Init->getType();
  if (!Init->isPRValue() || (!Ty->isRecordType() && !Ty->isArrayType()))
    return false;
  if (isPinned(Ty) || isa<ArrayInitLoopExpr, CXXInheritedCtorInitExpr>(Init))
    return true;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init)) {
    const CXXConstructorDecl *Constructor = Construct->getConstructor();
    return !Constructor->isTrivial() &&
           (Ty->isArrayType() || !constructsValue(Constructor));
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Init))
    return needsObject(Choice->getTrueExpr()) ||
           needsObject(Choice->getFalseExpr());
  if (const auto *Comma = dyn_cast<BinaryOperator>(Init);
      Comma && Comma->isCommaOp())
    return needsObject(Comma->getRHS());
  if (!isList(Init) || isZeros(Init))
    return false;
  PartList List(Init);
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return (Class && !Unit.layout(Class).IsPlain) ||
         (List.Filler && !isZeros(List.Filler)) ||
         llvm::any_of(List.Parts, [&](const Expr *Part) {
           const auto *Default = dyn_cast<CXXDefaultInitExpr>(Part);
           return needsObject(Part) ||
                  (Default && mentionsThis(Default->getExpr())) ||
                  (isEmptyClass(Part->getType()) && Part->HasSideEffects(AST));
         });
}

ir::Expr *FunctionLowering::initialValue(QualType Ty, const Expr *Init) {
  return Ty->isReferenceType() ? bind(Init) : value(Init);
}

ir::Expr *FunctionLowering::aggregate(const Expr *E) {
  if (isa<LambdaExpr>(E))
    skipComments(E->getSourceRange());
  PartList List(E);
  const ir::Type *Ty = typeOf(E);
  if (!Ty->isAggregate())
    return List.Parts.empty() ? B.zero(Ty) : value(List.Parts.front());
  while (!List.Parts.empty() && isZeros(List.Parts.back()))
    List.Parts = List.Parts.drop_back();
  Nodes Parts;
  if (Ty->isArray()) {
    for (const Expr *Part : List.Parts)
      Parts.push_back(value(Part));
    return B.init(Ty, Parts);
  }
  const ClassLayout &Layout = Unit.layout(E->getType()->getAsCXXRecordDecl());
  for (auto [Member, Part] : llvm::zip(List.Members, List.Parts))
    if (Layout.Fields.contains(Member))
      Parts.push_back(Part->isGLValue() &&
                              !isa<StringLiteral>(Part->IgnoreParens())
                          ? bind(Part)
                          : value(Part));
  return B.init(Ty, Parts,
                Parts.empty() ? 0 : Layout.Fields.lookup(List.UnionField));
}

void FunctionLowering::initialize(Node Object, const Expr *Init, Block &Out) {
  Init = unwrap(Init);
  if (isNothing(Init))
    return;
  if (!needsObject(Init)) {
    copyData(copyOf(Object), value(Init), Init->getType(), Out);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init)) {
    construct(Object, Construct, Out);
  } else if (isList(Init)) {
    initializeParts(Object, Init, Out);
  } else if (const auto *Call = dyn_cast<CallExpr>(Init)) {
    Out.push_back(B.eval(call(Call, copyOf(Object))));
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Init)) {
    Out.push_back(B.eval(conditional(Choice, [&](const Expr *Arm) {
      Block Inner;
      initialize(Object, Arm, Inner);
      return B.after(Inner, nullptr);
    })));
  } else if (const auto *Comma = dyn_cast<BinaryOperator>(Init)) {
    discard(Comma->getLHS(), Out);
    initialize(Object, Comma->getRHS(), Out);
  } else if (const auto *Loop = dyn_cast<ArrayInitLoopExpr>(Init)) {
    Places[Loop->getCommonExpr()] =
        stable(place(Loop->getCommonExpr()->getSourceExpr()), Out);
    forEachElement(
        Object, nullptr, nullptr, Out, [&](Node Element, Block &Inner) {
          llvm::SaveAndRestore Index(ArrayIndex, Element->operand(1));
          initialize(Element, Loop->getSubExpr(), Inner);
        });
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(Init)) {
    if (Dynamic.Class->getNumVBases())
      Unit.problem("an inherited constructor of a class with a virtual base",
                   "write the constructor out");
    Nodes Args = Unit.arguments(F);
    Args.erase(Args.begin(), Args.end() - Defining->getNumParams());
    bool ByValue = constructsValue(Inherited->getConstructor());
    if (!ByValue)
      Args.insert(Args.begin(), B.addressOf(copyOf(Object)));
    Node Constructed = B.call(Unit.function(Inherited->getConstructor()), Args);
    if (ByValue)
      copyData(copyOf(Object), Constructed, Init->getType(), Out);
    else
      Out.push_back(B.eval(Constructed));
  } else if (isa<ImplicitValueInitExpr>(Init)) {
    B.copy(copyOf(Object), B.zero(Object->Ty), Out);
  } else {
    unsupported(Init);
  }
}

void FunctionLowering::initializeField(Node Object, const FieldDecl *Field,
                                       const Expr *Init, Block &Out) {
  llvm::SaveAndRestore This(Self, isa<CXXDefaultInitExpr>(Init) &&
                                          Field->getParent()->getIdentifier()
                                      ? Object
                                      : Self);
  if (Field->isBitField())
    Out.push_back(B.eval(Unit.writeBits(copyOf(Object), Field, value(Init))));
  else if (Field->getType()->isReferenceType())
    Out.push_back(B.store(Unit.field(copyOf(Object), Field), bind(Init)));
  else
    initialize(Unit.field(copyOf(Object), Field), Init, Out);
}

void FunctionLowering::initializeParts(Node Object, const Expr *E, Block &Out) {
  if (isa<LambdaExpr>(E))
    skipComments(E->getSourceRange());
  PartList List(E);
  const CXXRecordDecl *Class = E->getType()->getAsCXXRecordDecl();
  for (auto [I, Part] : llvm::enumerate(List.Parts)) {
    if (!Class)
      initialize(B.index(copyOf(Object), B.number(static_cast<int64_t>(I))),
                 Part, Out);
    else if (const auto *Field = dyn_cast<FieldDecl>(List.Members[I]))
      initializeField(Object, Field, Part, Out);
    else
      initialize(Unit.base(copyOf(Object), Class,
                           llvm::cast<CXXRecordDecl>(List.Members[I])),
                 Part, Out);
  }
  if (List.Filler && Object->Ty->isArray())
    forEachElement(Object, B.number(static_cast<int64_t>(List.Parts.size())),
                   nullptr, Out, [&](Node Element, Block &Inner) {
                     initialize(Element, List.Filler, Inner);
                   });
}

void FunctionLowering::construct(Node Object, const CXXConstructExpr *E,
                                 Block &Out) {
  if (Object->Ty->isArray()) {
    forEachElement(
        Object, nullptr, nullptr, Out,
        [&](Node Element, Block &Inner) { construct(Element, E, Inner); });
    return;
  }
  const CXXConstructorDecl *Constructor = E->getConstructor();
  QualType Ty = Constructor->getFunctionObjectParameterType();
  bool ByValue = !Constructor->isTrivial() && constructsValue(Constructor);
  if (E->requiresZeroInitialization() && !ByValue)
    copyData(copyOf(Object), B.zero(Object->Ty), Ty, Out);
  if (Constructor->isTrivial()) {
    if (E->getNumArgs())
      copyData(copyOf(Object), value(E->getArg(0)), Ty, Out);
    return;
  }
  Nodes Args;
  addArguments(Args, ByValue ? nullptr : copyOf(Object),
               {E->getArgs(), E->getNumArgs()});
  Node Call = B.call(
      Unit.function(Constructor,
                    constructedPart(Constructor, E->getConstructionKind())),
      Args);
  if (ByValue)
    copyData(copyOf(Object), Call, Ty, Out);
  else
    Out.push_back(B.eval(Call));
}

/// Assigns the fields of \p Object that start before \p End, and no byte after.
static void copyFields(ir::Builder &B, ir::Expr *Object, ir::Expr *Value,
                       uint64_t End, Block &Out) {
  if (!Object->Ty->isRecord() || Object->Ty->size() <= End) {
    B.copy(Object, Value, Out);
    return;
  }
  for (auto [I, Field] : llvm::enumerate(Object->Ty->Rec->Fields))
    copyFields(B, B.member(ir::clone(B.M, Object), I),
               B.member(ir::clone(B.M, Value), I), End - Field.Offset, Out);
}

void FunctionLowering::copyData(Node Object, Node Value, QualType Ty,
                                Block &Out) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class || !Object->is(ir::ExprKind::Deref) || Class->isUnion()) {
    B.copy(Object, Value, Out);
    return;
  }
  if (Class->isEmpty()) {
    if (ir::hasEffects(Value) || ir::hasEffects(Object))
      Out.push_back(
          B.eval(B.binary(ir::Op::Comma, Value, B.addressOf(Object))));
    return;
  }
  uint64_t DataSize = AST.getASTRecordLayout(Class).getDataSize().getQuantity();
  if (DataSize < Object->Ty->size()) {
    Value =
        Value->isPlace() ? stable(Value, Out) : B.spill(Value, Out, "value");
    Object = stable(Object, Out);
  }
  copyFields(B, Object, Value, DataSize, Out);
}

/// Loops from \p First, or the start, to \p End, or the end. The temporaries of
/// one element are gone before the next.
void FunctionLowering::forEachElement(
    Node Array, Node First, Node End, Block &Out,
    llvm::function_ref<void(Node, Block &)> Visit) {
  End = End ? End : B.number(static_cast<int64_t>(Array->Ty->Count));
  ir::Var *Counter = B.variable("i", End->Ty);
  Block Body;
  complete(Body, [&](Block &Inner) {
    Visit(B.index(copyOf(Array), B.ref(Counter)), Inner);
  });
  if (Body.empty())
    return;
  Out.push_back(B.countTo(Counter, End, std::move(Body)));
  if (First)
    Out.back()->Init.front()->Value = B.convert(First, Counter->Ty);
}

} // namespace cuclid
