// What surrounds a function's statements: parameters, captures, and the members
// that constructors and destructors see to.
#include "Lower/FunctionLowering.h"
#include "Lower/Naming.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuclid {
namespace {

bool leaksThis(const Stmt *S);

/// Is \p E `*this` or a part of it, with nothing else in it that leaks `this`?
bool isOwnPart(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return isa<FieldDecl>(Member->getMemberDecl()) &&
           (Member->isArrow()
                ? isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
                : isOwnPart(Member->getBase()));
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return Element->getBase()
               ->IgnoreParenImpCasts()
               ->getType()
               ->isArrayType() &&
           isOwnPart(Element->getBase()) && !leaksThis(Element->getIdx());
  return false;
}

/// May \p S let anyone see the address of the object under construction?
bool leaksThis(const Stmt *S) {
  if (!S)
    return false;
  if (const auto *Cast = dyn_cast<CastExpr>(S);
      Cast && Cast->getCastKind() == CK_LValueToRValue &&
      isOwnPart(Cast->getSubExpr()))
    return false;
  if (const auto *Store = dyn_cast<BinaryOperator>(S);
      Store && Store->isAssignmentOp() && isOwnPart(Store->getLHS()))
    return leaksThis(Store->getRHS());
  if (const auto *Store = dyn_cast<CXXOperatorCallExpr>(S);
      Store && Store->getOperator() == OO_Equal &&
      Store->getDirectCallee()->isTrivial() && isOwnPart(Store->getArg(0)))
    return leaksThis(Store->getArg(1));
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
    return leaksThis(Default->getExpr());
  if (const auto *List = dyn_cast<InitListExpr>(S);
      List && leaksThis(List->getArrayFiller()))
    return true;
  if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(S))
    return !constructsValue(Inherited->getConstructor());
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(S)) {
    // A constructor may use itself, for a temporary; it then counts as leaking.
    static thread_local SmallVector<const CXXConstructorDecl *> Open;
    const CXXConstructorDecl *Constructor = Construct->getConstructor();
    if (llvm::is_contained(Open, Constructor))
      return true;
    Open.push_back(Constructor);
    bool Leaks = !Constructor->isTrivial() && !constructsValue(Constructor);
    Open.pop_back();
    if (Leaks)
      return true;
  }
  return isa<CXXThisExpr>(S) || llvm::any_of(S->children(), leaksThis);
}

} // namespace

bool constructsValue(const CXXConstructorDecl *Constructor) {
  const FunctionDecl *Defined = nullptr;
  // Every file must reach the same answer, so each must see the body.
  if (isPinned(Constructor->getFunctionObjectParameterType()) ||
      !Constructor->hasBody(Defined) ||
      !(Defined->isInlined() || Defined->isTemplateInstantiation()))
    return false;
  return !leaksThis(Defined->getBody()) &&
         llvm::none_of(cast<CXXConstructorDecl>(Defined)->inits(),
                       [](const CXXCtorInitializer *I) {
                         return leaksThis(I->getInit());
                       });
}

bool isEmptyConstructor(const CXXConstructorDecl *Constructor) {
  const FunctionDecl *Defined = nullptr;
  if (Constructor->isTrivial())
    return Constructor->isDefaultConstructor();
  return Constructor->param_empty() && Constructor->hasBody(Defined) &&
         Defined->hasTrivialBody() &&
         !Constructor->getParent()->isDynamicClass() &&
         llvm::all_of(cast<CXXConstructorDecl>(Defined)->inits(),
                      [](const CXXCtorInitializer *I) {
                        const auto *Part =
                            dyn_cast<CXXConstructExpr>(I->getInit());
                        return Part && !Part->requiresZeroInitialization() &&
                               isEmptyConstructor(Part->getConstructor());
                      });
}

void FunctionLowering::define(const FunctionDecl *Source, Subobject Part) {
  Defining = Source;
  const auto *Method = dyn_cast<CXXMethodDecl>(Source);
  if (std::optional<StringRef> Row = annotation(Source)) {
    Unit.finish(F, primitive(*Row, Unit.arguments(F), F.Result));
    return;
  }
  if (Method && Method->isLambdaStaticInvoker()) {
    invokeLambda(Method);
    return;
  }
  if (Method)
    Dynamic = Part.Class ? Part : Subobject::whole(Method->getParent());
  bindParameters(Source);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Source))
    constructMembers(Constructor);
  if (isa<CXXDestructorDecl>(Source)) {
    Unit.setVTables(Self, Dynamic, F.Body);
    destroyMembers(Method->getParent());
  }
  if (const Stmt *Body = Source->getBody()) {
    Remarks = Source->isImplicit() ? Remarks
                                   : Unit.Notes.within(Body->getSourceRange());
    llvm::append_range(F.Body, scope(Body));
  }
  if (!ir::endsInJump(F.Body)) {
    leaveTo(0, F.Body);
    if (isa<CXXConstructorDecl>(Source) && !F.Result->isVoid())
      F.Body.push_back(B.returning(copyOf(Self)));
  }
  if (!F.Body.empty() && F.Body.back()->is(ir::StmtKind::Return) &&
      !F.Body.back()->Value && F.Body.back()->Trailing.empty())
    F.Body.pop_back();
  auto Constants = llvm::make_second_range(TemplateParameters);
  F.Body.insert(F.Body.begin(), Constants.begin(), Constants.end());
}

void FunctionLowering::bindParameters(const FunctionDecl *Source) {
  ArrayRef<ir::Var *> Own =
      ArrayRef(F.Params).take_back(Source->getNumParams());
  for (auto [Param, Lowered] : llvm::zip(Source->parameters(), Own))
    Places[Param] = isPinned(Param->getType()) && !F.IsKernel
                        ? B.deref(B.ref(Lowered))
                        : referent(B.ref(Lowered), Param->getType());
  ArrayRef<ir::Var *> Hidden = ArrayRef(F.Params).drop_back(Own.size());
  if (isPinned(Source->getReturnType()))
    ResultObject = B.deref(B.ref(Hidden.consume_back()));
  if (!Hidden.empty()) {
    Self = B.deref(B.ref(Hidden.front()));
  } else if (isa<CXXConstructorDecl>(Source)) {
    // `T()` zeroes what an implicit constructor leaves alone.
    bool MayNeedZeros = !Source->isUserProvided() && Source->param_empty();
    F.Body.push_back(B.decl(B.variable("self", F.Result),
                            MayNeedZeros ? B.zero(F.Result) : nullptr));
    Self = B.ref(F.Body.back()->Variable);
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Source);
      Method && Self && Method->getParent()->isLambda() &&
      Method->getOverloadedOperator() == OO_Call)
    bindCaptures(Method->getParent());
}

void FunctionLowering::bindCaptures(const CXXRecordDecl *Closure) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captured;
  FieldDecl *This = nullptr;
  Closure->getCaptureFields(Captured, This);
  for (auto [V, Field] : Captured)
    Places[V] = referent(Unit.field(copyOf(Self), Field), Field->getType());
  if (This) {
    Self = Unit.field(Self, This);
    if (This->getType()->isPointerType())
      Self = B.deref(Self);
  }
}

void FunctionLowering::constructMembers(const CXXConstructorDecl *Constructor) {
  const CXXRecordDecl *Class = Constructor->getParent();
  if (Class->isUnion() && Constructor->isDefaulted() &&
      Constructor->isCopyOrMoveConstructor())
    F.Body.push_back(
        B.store(copyOf(Self), declared(Constructor->getParamDecl(0))));
  bool HasVTables = Constructor->isDelegatingConstructor();
  auto SetVTables = [&] {
    if (!std::exchange(HasVTables, true))
      Unit.setVTables(Self, Dynamic, F.Body);
  };
  for (const CXXCtorInitializer *Member : Constructor->inits()) {
    // Virtual bases are the complete object's business.
    if (Member->isBaseInitializer() && Member->isBaseVirtual() &&
        Dynamic.Complete != Class)
      continue;
    if (Member->isAnyMemberInitializer())
      SetVTables();
    complete(F.Body, [&](ir::Block &Out) {
      Node Object = copyOf(Self);
      if (const IndirectFieldDecl *Nested = Member->getIndirectMember())
        for (const NamedDecl *Outer : Nested->chain().drop_back())
          Object = Unit.field(Object, llvm::cast<FieldDecl>(Outer));
      if (Member->isBaseInitializer())
        Object = Unit.partOf(
            Object, Dynamic,
            Dynamic.base(Member->getBaseClass()->getAsCXXRecordDecl(),
                         Member->isBaseVirtual()));
      if (Member->isAnyMemberInitializer())
        initializeField(Object, Member->getAnyMember(), Member->getInit(), Out);
      else
        initialize(Object, Member->getInit(), Out);
    });
  }
  SetVTables();
}

Subobject
FunctionLowering::constructedPart(const CXXConstructorDecl *Constructor,
                                  CXXConstructionKind Kind) const {
  if (Kind == CXXConstructionKind::Delegating)
    return Dynamic;
  // An aggregate's bases are initialised where no constructor is at work.
  if (Kind == CXXConstructionKind::Complete ||
      !Constructor->getParent()->getNumVBases())
    return {};
  return Dynamic.base(Constructor->getParent(),
                      Kind == CXXConstructionKind::VirtualBase);
}

/// Members and bases are destroyed like variables declared before the body.
void FunctionLowering::destroyMembers(const CXXRecordDecl *Class) {
  if (Class->isUnion())
    return;
  SourceRange Life = Defining->getSourceRange();
  auto AddBase = [&](const CXXBaseSpecifier &Base, bool IsVirtual) {
    Subobject Part =
        Dynamic.base(Base.getType()->getAsCXXRecordDecl(), IsVirtual);
    if (Base.getType().isDestructedType())
      Cleanups.push_back({Unit.partOf(copyOf(Self), Dynamic, Part),
                          Base.getType(), nullptr, Life, Part});
  };
  for (const CXXBaseSpecifier &Base : Class->vbases())
    if (Dynamic.Complete == Class)
      AddBase(Base, true);
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (!Base.isVirtual())
      AddBase(Base, false);
  for (const FieldDecl *Field : Class->fields())
    if (Field->getType().isDestructedType() &&
        !Field->isAnonymousStructOrUnion())
      Cleanups.push_back(
          {Unit.field(copyOf(Self), Field), Field->getType(), nullptr, Life});
}

/// The function that a lambda with no captures converts to.
void FunctionLowering::invokeLambda(const CXXMethodDecl *Invoker) {
  const FunctionDecl *Operator = Invoker->getParent()->getLambdaCallOperator();
  if (const TemplateArgumentList *Args =
          Invoker->getTemplateSpecializationArgs()) {
    void *Position = nullptr;
    Operator = Operator->getDescribedFunctionTemplate()->findSpecialization(
        Args->asArray(), Position);
  }
  Nodes Args = Unit.arguments(F);
  Args.insert(Args.begin(),
              B.addressOf(B.spill(B.zero(Unit.layout(Invoker->getParent()).Ty),
                                  F.Body, "lambda")));
  Unit.finish(F, B.call(Unit.function(Operator), Args));
}

/// The author's template parameters keep their names, as constants at the top.
ir::Expr *
FunctionLowering::templateParameter(const SubstNonTypeTemplateParmExpr *E) {
  Node Value = value(E->getReplacement());
  const NamedDecl *Param = E->getParameter();
  if (!Defining || F.IsLibrary || !Value->Ty->isArithmetic() ||
      E->getPackIndex() || Unit.isFromLibrary(Param) ||
      E->getType()->isFunctionPointerType() || !ir::integerValue(Value) ||
      !Defining->getBody() ||
      !Defining->getBody()->getSourceRange().fullyContains(E->getNameLoc()))
    return Value;
  Value = B.number(Value->Ty, ir::integerValue(Value).value_or(0));
  ir::Stmt *&Declaration = TemplateParameters[Param];
  if (!Declaration) {
    Declaration = B.decl(M.make(ir::Var{.Name = Param->getName().str(),
                                        .Ty = Value->Ty,
                                        .Const = true,
                                        .Init = copyOf(Value)}),
                         Value);
    Declaration->Where = F.Where;
    Declaration->Joined = true;
  }
  return Declaration->Value->Bits == Value->Bits ? B.ref(Declaration->Variable)
                                                 : Value;
}

} // namespace cuclid
