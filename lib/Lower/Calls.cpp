// Calls of functions, methods, pointers and built-ins. The arguments are the
// object, then the place for a pinned result, then the author's own.
#include "Lower/FunctionLowering.h"
#include "Lower/Naming.h"
#include "clang/Basic/Builtins.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cuclid {
using ir::Block;

static ArrayRef<const Expr *> argumentsOf(const CallExpr *E) {
  return {E->getArgs(), E->getNumArgs()};
}

/// The right side of an assignment comes first, even if it is overloaded.
static ir::Expr *ordered(const CallExpr *E, ir::Expr *Call) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
  Call->Reversed = Operator && Operator->isAssignmentOp();
  return Call;
}

void FunctionLowering::addArguments(Nodes &Args, Node Into,
                                    ArrayRef<const Expr *> Given) {
  if (Into)
    Args.push_back(B.addressOf(Into));
  for (const Expr *Argument : Given)
    if (Argument->isGLValue())
      Args.push_back(bind(Argument));
    else
      Args.push_back(isPinned(Argument->getType())
                         ? B.addressOf(temporary(Argument))
                         : value(Argument));
}

const ir::Type *FunctionLowering::resultOf(const CallExpr *E) {
  if (E->isGLValue())
    return Unit.pointerTo(E->getType());
  return isPinned(E->getType()) ? M.voidType() : typeOf(E);
}

ir::Expr *FunctionLowering::call(const CallExpr *E, Node Into) {
  if (isa<CUDAKernelCallExpr>(E))
    return unsupported(E);
  B.Where = E->getBeginLoc().isValid() ? Unit.locate(E->getExprLoc()) : B.Where;
  const Expr *Called = E->getCallee()->IgnoreParens();
  if (isa<CXXPseudoDestructorExpr>(Called))
    return B.after({}, nullptr);
  if (const auto *Through = dyn_cast<BinaryOperator>(Called);
      Through && Through->isPtrMemOp())
    return callThroughMember(E, Through, Into);

  const FunctionDecl *Callee = E->getDirectCallee();
  Nodes Args;
  if (!Callee) {
    Node Id = value(Called);
    addArguments(Args, Into, argumentsOf(E));
    return Unit.indirectCall(Unit.selector(Called->getType()->getPointeeType()),
                             Id, Args, resultOf(E));
  }
  std::optional<StringRef> Row = annotation(Callee);
  if (E->isPRValue() &&
      (E->getType()->isArithmeticType() || E->getType()->isEnumeralType()) &&
      !Row && (Callee->isConstexpr() || Callee->getBuiltinID()))
    if (Node Known = Unit.evaluate(E))
      return Known;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
      Method && Method->isImplicitObjectMemberFunction())
    return methodCall(E, Method, Into);
  if (Node Done =
          !Row && Callee->getBuiltinID() ? compilerBuiltin(E, Callee) : nullptr)
    return Done;
  if (Row == "printf")
    return print(E);

  // A static member's object is evaluated, and then not needed.
  Block Setup;
  ArrayRef<const Expr *> Given = argumentsOf(E);
  if (const auto *Member = dyn_cast<MemberExpr>(Called->IgnoreImpCasts()))
    discard(Member->getBase(), Setup);
  else if (isa<CXXOperatorCallExpr>(E) && Callee->isStatic() &&
           isa<CXXMethodDecl>(Callee))
    discard(Given.consume_front(), Setup);
  addArguments(Args, Into, Given);
  if (Row)
    return B.after(Setup, primitive(*Row, Args, resultOf(E)));
  return B.after(Setup, ordered(E, B.call(Unit.function(Callee), Args)));
}

ir::Expr *FunctionLowering::methodCall(const CallExpr *E,
                                       const CXXMethodDecl *Method, Node Into) {
  ArrayRef<const Expr *> Given = argumentsOf(E);
  const auto *Member = dyn_cast<MemberExpr>(E->getCallee()->IgnoreParens());
  const Expr *Base = Member ? Member->getBase() : Given.consume_front();
  Node Object = Member ? objectOf(Member) : place(Base);
  Block Setup;
  if (Method->isTrivial() && isa<CXXDestructorDecl>(Method)) {
    stable(Object, Setup);
    return B.after(Setup, nullptr);
  }
  if (Method->isTrivial() && (Method->isCopyAssignmentOperator() ||
                              Method->isMoveAssignmentOperator()))
    return trivialAssignment(Object, Given.front());

  Nodes Args = {
      B.convert(B.addressOf(Object),
                Unit.pointerTo(Method->getFunctionObjectParameterType()))};
  addArguments(Args, Into, Given);
  if (!Method->isVirtual() || (Member && Member->hasQualifier()) ||
      Method->getDevirtualizedMethod(Base, false) == Method)
    return ordered(E, B.call(Unit.function(Method), Args));

  if (llvm::any_of(Args, ir::hasEffects))
    Args.front() = B.spill(Args.front(), Setup, "object");
  Node Id = Unit.vtableOf(B.deref(copyOf(Args.front())), Method->getParent());
  return B.after(
      Setup, Unit.indirectCall(Unit.selector(Method), Id, Args, resultOf(E)));
}

/// Gives the address of \p Object, as the operator would.
ir::Expr *FunctionLowering::trivialAssignment(Node Object, const Expr *Source) {
  Block Setup;
  Node Value = value(Source);
  if (ir::hasEffects(Object)) {
    Value = B.spill(Value, Setup, "value");
    Object = stable(Object, Setup);
  }
  copyData(copyOf(Object), Value, Source->getType(), Setup);
  return B.after(Setup, B.addressOf(Object));
}

ir::Expr *FunctionLowering::callThroughMember(const CallExpr *E,
                                              const BinaryOperator *Callee,
                                              Node Into) {
  Block Setup;
  Node Object =
      B.spill(Callee->getOpcode() == BO_PtrMemI ? value(Callee->getLHS())
                                                : bind(Callee->getLHS()),
              Setup, "object");
  Node Method = B.spill(value(Callee->getRHS()), Setup, "method");
  Nodes Args = {B.binary(ir::Op::Add, B.cast(Object, M.pointerTo(M.intType(8))),
                         B.member(copyOf(Method), 1))};
  addArguments(Args, Into, argumentsOf(E));
  return B.after(
      Setup, Unit.indirectCall(
                 "method_" + Unit.selector(
                                 Callee->getRHS()->getType()->getPointeeType()),
                 B.member(Method, 0), Args, resultOf(E)));
}

/// \p Row is "NAME" or "NAME:trait,trait", from our headers.
ir::Expr *FunctionLowering::primitive(StringRef Row, Nodes Args,
                                      const ir::Type *Result) {
  using ir::Builtin;
  auto [Name, TraitList] = Row.split(':');
  if (Name == "init")
    return B.init(Result, Args);
  unsigned Traits = 0;
  for (StringRef Trait : llvm::split(TraitList, ',')) {
    if (Trait == "log" || Trait == "heap")
      Args.insert(Args.begin(),
                  B.addressOf(B.ref(M.runtimeVariable(
                      Trait == "log" ? ir::Storage::Log : ir::Storage::Heap))));
    Traits |= llvm::StringSwitch<unsigned>(Trait)
                  .Cases({"effects", "log", "heap"}, Builtin::Effects)
                  .Case("atomic", Builtin::Atomic | Builtin::Effects)
                  .Case("varies", Builtin::Varies)
                  .Case("sync", Builtin::Sync)
                  .Case("tagged", Builtin::Tagged)
                  .Case("system", Builtin::System)
                  .Default(0);
  }
  Node Call = B.builtin(Name, Result, Args, Traits);
  if (Name == "cuclid_assert_fail" || Name == "cuclid_abort")
    return B.after({B.eval(Call), abandon()}, nullptr);
  return Call;
}

/// Null if \p Callee, which Clang knows by name, is to be called as usual.
ir::Expr *FunctionLowering::compilerBuiltin(const CallExpr *E,
                                            const FunctionDecl *Callee) {
  switch (Callee->getBuiltinID()) {
  case Builtin::BImove:
  case Builtin::BImove_if_noexcept:
  case Builtin::BIforward:
  case Builtin::BIas_const:
  case Builtin::BIaddressof:
  case Builtin::BI__addressof:
  case Builtin::BI__builtin_addressof:
    return B.convert(bind(E->getArg(0)), resultOf(E));
  case Builtin::BI__builtin_expect:
  case Builtin::BI__builtin_expect_with_probability:
  case Builtin::BI__builtin_launder:
  case Builtin::BI__builtin_assume_aligned:
    return B.convert(value(E->getArg(0)), resultOf(E));
  case Builtin::BI__builtin_assume:
  case Builtin::BI__builtin_unreachable:
  case Builtin::BI__builtin_prefetch:
    return B.after({}, nullptr);
  case Builtin::BI__builtin_is_constant_evaluated:
  case Builtin::BI__builtin_constant_p:
    return B.zero(resultOf(E));
  default:
    break;
  }
  StringRef Name = Callee->getName();
  if (Callee->hasBody() || !Name.consume_front("__builtin_"))
    return nullptr;
  SmallVector<QualType> Types;
  for (const Expr *Given : E->arguments())
    Types.push_back(Given->getType());
  const FunctionDecl *Ours = Unit.libraryFunction(Name, Types);
  if (!Ours) {
    Unit.problem("'" + Callee->getName() + "'",
                 "use a function of CUDA's device library instead");
    return B.after({},
                   E->getType()->isVoidType() ? nullptr : B.zero(resultOf(E)));
  }
  std::optional<StringRef> Row = annotation(Ours);
  if (Row == "printf")
    return print(E);
  Nodes Args;
  addArguments(Args, nullptr, argumentsOf(E));
  Node Call = Row ? primitive(*Row, Args, Unit.type(Ours->getReturnType()))
                  : B.call(Unit.function(Ours), Args);
  return Call->Ty->isVoid() ? Call : B.convert(Call, resultOf(E));
}

/// The host formats the text, so each argument travels as 64 bits.
ir::Expr *FunctionLowering::print(const CallExpr *E) {
  const ir::Type *Word = M.uintType(64);
  Nodes Words;
  for (const Expr *Given : E->arguments()) {
    Node Value = value(Given);
    if (Value->Implicit && Value->operand()->Ty->isFloat() &&
        Value->Ty->isFloat())
      Value = Value->operand();
    if (Value->Ty->isPointer())
      Value = B.builtin("", Word, Value, ir::Builtin::Tagged);
    else if (Value->Ty->isFloat())
      Value = B.builtin(Value->Ty->Bits == 32 ? "cuclid_float_arg" : "as_ulong",
                        Word, Value);
    else if (Value->Ty->isAggregate())
      Unit.problem("a struct as an argument of printf", "print its members");
    Words.push_back(Value);
  }
  ArrayRef<Node> Rest = ArrayRef(Words).drop_front();
  Node Array =
      Rest.empty()
          ? B.number(0)
          : B.decay(temporary(B.init(M.arrayOf(Word, Rest.size()), Rest),
                              "printed"));
  return primitive(
      "cuclid_printf:log",
      {Words.front(), Array, B.number(static_cast<int64_t>(Rest.size()))},
      M.intType());
}

} // namespace cuclid
