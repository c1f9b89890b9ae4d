// Temporaries, destruction, `new` and `delete`.
#include "Lower/FunctionLowering.h"

using namespace clang;

namespace cuclid {
using ir::Block;
using ir::Op;

ir::Expr *FunctionLowering::complete(llvm::function_ref<Node(Block &)> Lower) {
  Temporaries Own;
  Block Body;
  llvm::SaveAndRestore Scope(Current, &Own);
  Node Result = Lower(Body);
  Block Setup = std::move(Own.Declarations);
  llvm::append_range(Setup, Body);
  if (Result && !Own.Cleanups.empty())
    Result = settle(Result, Setup, "result");
  for (const Cleanup &C : llvm::reverse(Own.Cleanups))
    run(C, Setup);
  return B.after(std::move(Setup), Result);
}

void FunctionLowering::complete(Block &Out,
                                llvm::function_ref<void(Block &)> Lower) {
  Node Whole = complete([&](Block &Inner) {
    Lower(Inner);
    return nullptr;
  });
  llvm::append_range(Out, Whole->Inner->Body);
}

ir::Expr *FunctionLowering::fullValue(const Expr *E) {
  return complete([&](Block &) { return value(E); });
}

ir::Expr *FunctionLowering::inBranch(llvm::function_ref<Node()> Lower) {
  if (!Current)
    return Lower();
  llvm::SaveAndRestore Branch(Current->InBranch, true);
  return Lower();
}

ir::Expr *FunctionLowering::temporary(Node Value, StringRef Name) {
  ir::Var *V = B.variable(Name, Value->Ty);
  Block Setup;
  if (Current && Current->InBranch) {
    Current->Declarations.push_back(B.decl(V));
    B.copy(B.ref(V), Value, Setup);
  } else {
    Setup.push_back(B.decl(V, Value));
  }
  return placeAfter(std::move(Setup), B.ref(V));
}

ir::Expr *FunctionLowering::temporary(const Expr *Init,
                                      const ValueDecl *Extender) {
  if (!needsObject(Init))
    return temporary(value(Init));
  ir::Var *V = B.variable("tmp", typeOf(Init));
  bool InBranch = Current && Current->InBranch;
  Block Setup;
  (InBranch ? Current->Declarations : Setup).push_back(B.decl(V));
  initialize(B.ref(V), Init, Setup);
  if (Current && Init->getType().isDestructedType()) {
    Cleanup Later{
        B.ref(V), Init->getType(), nullptr, {Init->getBeginLoc(), ScopeEnd}};
    if (InBranch) {
      Later.Flag =
          B.spill(B.boolean(false), Current->Declarations, "constructed")
              ->Variable;
      Setup.push_back(B.store(B.ref(Later.Flag), B.boolean(true)));
    }
    (Extender ? Cleanups : Current->Cleanups).push_back(Later);
  }
  return placeAfter(std::move(Setup), B.ref(V));
}

void FunctionLowering::run(const Cleanup &C, Block &Out) {
  Block &Into =
      C.Flag ? Out.emplace_back(B.ifThen(B.ref(C.Flag), {}))->Body : Out;
  destroy(copyOf(C.Object), C.Ty, Into, C.Part);
}

/// Destroys the first \p Count elements of \p Array, last first.
static ir::Stmt *
backwards(ir::Builder &B, ir::Expr *Array, ir::Expr *Count,
          llvm::function_ref<void(ir::Expr *, Block &)> Destroy) {
  ir::Var *Counter = B.variable("i", Count->Ty);
  ir::Stmt *Loop = B.stmt(
      ir::StmtKind::For,
      B.binary(Op::Gt, B.unary(Op::PostDec, B.ref(Counter)), B.number(0)));
  Loop->Init = {B.decl(Counter, Count)};
  Destroy(B.index(Array, B.ref(Counter)), Loop->Body);
  return Loop;
}

void FunctionLowering::destroy(Node Object, QualType Ty, Block &Out,
                               Subobject Part) {
  if (!Ty.isDestructedType())
    return;
  if (Object->Ty->isArray())
    Out.push_back(backwards(
        B, Object, B.number(static_cast<int64_t>(Object->Ty->Count)),
        [&](Node Element, Block &Body) { destroy(Element, Ty, Body); }));
  else
    Out.push_back(B.eval(B.call(
        Unit.function(
            AST.getBaseElementType(Ty)->getAsCXXRecordDecl()->getDestructor(),
            Part),
        B.addressOf(Object))));
}

/// The room before an array on the heap, which ends with its element count.
int64_t FunctionLowering::cookieBytes(QualType Element, bool SizedDelete) {
  if (!Element.isDestructedType() && !SizedDelete)
    return 0;
  return std::max<int64_t>(8, AST.getTypeAlignInChars(Element).getQuantity());
}

ir::Expr *FunctionLowering::newExpression(const CXXNewExpr *E) {
  QualType Allocated = E->getAllocatedType();
  const FunctionDecl *Operator = E->getOperatorNew();
  const ir::Type *Size = M.uintType(64), *Ty = typeOf(E);
  Block Setup;
  Node Count = nullptr;
  if (const Expr *Given = E->getArraySize().value_or(nullptr))
    Count = B.spill(B.convert(value(Given), Size), Setup, "count");
  auto Bytes = [&](int64_t N) { return B.number(Size, N); };

  if (Operator->isReservedGlobalPlacementOperator()) {
    Node Pointer =
        B.spill(B.convert(value(E->getPlacementArg(0)), Ty), Setup, "object");
    initializeNew(Pointer, Count, E, Setup);
    return B.after(Setup, copyOf(Pointer));
  }

  int64_t Cookie =
      Count ? cookieBytes(Allocated, E->doesUsualArrayDeleteWantSize()) : 0;
  Nodes Args = {Bytes(static_cast<int64_t>(Ty->Element->size()))};
  if (Count)
    Args[0] = B.binary(Op::Mul, copyOf(Count), Args[0]);
  if (Cookie)
    Args[0] = B.binary(Op::Add, Args[0], Bytes(Cookie));
  if (E->passAlignment())
    Args.push_back(Bytes(static_cast<int64_t>(Ty->Element->align())));
  for (const Expr *Placement : E->placement_arguments())
    addArguments(Args, nullptr, Placement);
  Node Pointer =
      B.spill(Unit.offsetPointer(B.call(Unit.function(Operator), Args), 0, Ty,
                                 !E->getNumPlacementArgs()),
              Setup, "object");

  Block Construct;
  if (Cookie) {
    Construct.push_back(
        B.store(copyOf(Pointer),
                Unit.offsetPointer(copyOf(Pointer), Cookie, Ty, true)));
    Construct.push_back(B.store(
        B.index(B.cast(copyOf(Pointer), M.pointerTo(Size)), B.number(-1)),
        copyOf(Count)));
  }
  inBranch([&] {
    initializeNew(Pointer, Count, E, Construct);
    return nullptr;
  });
  if (!Construct.empty())
    Setup.push_back(B.ifThen(copyOf(Pointer), Construct));
  return B.after(Setup, copyOf(Pointer));
}

void FunctionLowering::initializeNew(Node Pointer, Node Count,
                                     const CXXNewExpr *E, Block &Out) {
  const Expr *Init =
      E->hasInitializer() ? unwrap(E->getInitializer()) : nullptr;
  if (Init && !Count)
    initialize(B.deref(copyOf(Pointer)), Init, Out);
  if (!Init || !Count)
    return;
  const auto *List = dyn_cast<InitListExpr>(Init);
  int64_t Listed = 0;
  if (List)
    for (const Expr *Part : List->inits())
      initialize(B.index(copyOf(Pointer), B.number(Listed++)), Part, Out);
  else if (!isa<CXXConstructExpr, ImplicitValueInitExpr>(Init))
    unsupported(Init);
  forEachElement(Pointer, B.number(Listed), copyOf(Count), Out,
                 [&](Node Element, Block &Body) {
                   if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init))
                     construct(Element, Construct, Body);
                   else if (List && List->hasArrayFiller())
                     initialize(Element, List->getArrayFiller(), Body);
                   else
                     B.copy(Element, B.zero(Element->Ty), Body);
                 });
}

ir::Expr *FunctionLowering::deleteExpression(const CXXDeleteExpr *E) {
  QualType Ty = E->getDestroyedType();
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  Block Setup, Body;
  Node Pointer = B.spill(value(E->getArgument()), Setup, "object");
  auto Object = [&] { return B.deref(copyOf(Pointer)); };
  Node Memory = copyOf(Pointer);
  Node Bytes = B.number(M.uintType(64),
                        static_cast<int64_t>(Pointer->Ty->Element->size()));

  if (!E->isArrayForm() && Destructor && Destructor->isVirtual()) {
    Body.push_back(B.eval(Unit.indirectCall(
        Unit.selector(Destructor, true), Unit.vtableOf(Object(), Class),
        B.convert(Memory, Unit.pointerTo(Ty.getUnqualifiedType())),
        M.voidType())));
  } else {
    if (!E->isArrayForm()) {
      destroy(Object(), Ty, Body);
    } else if (int64_t Cookie =
                   cookieBytes(Ty, E->doesUsualArrayDeleteWantSize())) {
      Node Count =
          B.spill(B.index(B.cast(copyOf(Pointer), M.pointerTo(Bytes->Ty)),
                          B.number(-1)),
                  Body, "count");
      Body.push_back(backwards(
          B, copyOf(Pointer), copyOf(Count),
          [&](Node Element, Block &Inner) { destroy(Element, Ty, Inner); }));
      Memory = Unit.offsetPointer(Memory, -Cookie, M.pointerTo(M.voidType()));
      Bytes =
          B.binary(Op::Add, B.binary(Op::Mul, Count, Bytes), B.number(Cookie));
    }
    Body.push_back(
        B.eval(Unit.deallocate(E->getOperatorDelete(), Memory, Bytes, Ty)));
  }
  Setup.push_back(B.ifThen(Pointer, Body));
  return B.after(Setup, nullptr);
}

} // namespace cuclid
