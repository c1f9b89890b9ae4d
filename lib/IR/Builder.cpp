#include "IR/Builder.h"
#include "IR/Walk.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuclid::ir {

Expr *Builder::node(ExprKind Kind, const Type *Ty, ArrayRef<Expr *> Operands) {
  return M.make(Expr{.Kind = Kind,
                     .Ty = Ty,
                     .Operands = SmallVector<Expr *, 2>(Operands),
                     .Where = Where});
}

Var *Builder::variable(StringRef Name, const Type *Ty, Storage Kind) {
  return M.make(Var{.Name = Name.str(),
                    .Ty = Ty,
                    .Kind = Kind,
                    .Generated = true,
                    .Where = Where});
}

Function *Builder::function(StringRef Name, const Type *Result,
                            std::vector<Var *> Params) {
  return M.Functions.emplace_back(M.make(Function{.Name = Name.str(),
                                                  .SourceName = Name.str(),
                                                  .Result = Result,
                                                  .Params = std::move(Params),
                                                  .Where = Where}));
}

Expr *Builder::number(const Type *Ty, int64_t Value) {
  if (Ty->isFloat())
    return real(Ty, static_cast<double>(Value));
  Expr *E = node(ExprKind::Literal, Ty);
  E->Bits = Value;
  E->Bits = integerValue(E).value_or(0);
  return E;
}

Expr *Builder::real(const Type *Ty, double Value) {
  Expr *E = node(ExprKind::Literal, Ty);
  E->Bits = bit_cast<uint64_t>(Value);
  return E;
}

Expr *Builder::zero(const Type *Ty) {
  return Ty->isAggregate() ? init(Ty, {}) : number(Ty, 0);
}

Expr *Builder::string(StringRef Text) {
  Expr *E = node(ExprKind::String, M.arrayOf(M.intType(8), Text.size() + 1));
  E->Text = Text;
  return E;
}

Expr *Builder::ref(Var *V) {
  Expr *E = node(ExprKind::Var, V->Ty);
  E->Variable = V;
  return E;
}

Expr *Builder::ref(const Constant *C) {
  Expr *E = node(ExprKind::Constant, C->Value->Ty);
  E->Named = C;
  return E;
}

Expr *Builder::geometry(Geometry Which, unsigned Axis) {
  Expr *E = node(ExprKind::Geometry, M.uintType());
  E->Bits = (3 * static_cast<unsigned>(Which)) + Axis;
  return E;
}

const Type *Builder::promoted(const Type *Ty) {
  return Ty->isBool() || (Ty->isInt() && Ty->Bits < 32) ? M.intType() : Ty;
}

const Type *Builder::common(const Type *A, const Type *B) {
  auto Rank = [](const Type *Ty) {
    return std::tuple(Ty->isFloat(), Ty->Bits, !Ty->Signed);
  };
  A = promoted(A);
  B = promoted(B);
  return Rank(A) < Rank(B) ? B : A;
}

Expr *Builder::unary(Op Operator, Expr *A) {
  if (Operator == Op::Not)
    A = convert(A, M.boolType());
  else if (Operator < Op::PreInc)
    A = convert(A, promoted(A->Ty));
  Expr *E = node(ExprKind::Unary, A->Ty, A);
  E->Operator = Operator;
  return E;
}

Expr *Builder::negate(Expr *Condition) {
  static constexpr std::pair<Op, Op> Opposites[] = {
      {Op::Eq, Op::Ne}, {Op::Lt, Op::Ge}, {Op::Gt, Op::Le}};
  if (Condition->is(ExprKind::Literal) && Condition->Ty->isBool())
    return boolean(!Condition->Bits);
  if (Condition->Operator == Op::Not)
    return Condition->operand();
  // With a NaN, both a comparison and its opposite are false.
  if (isComparison(Condition->Operator) && !Condition->operand()->Ty->isFloat())
    for (auto [One, Other] : Opposites)
      if (Condition->Operator == One || Condition->Operator == Other)
        return binary(Condition->Operator == One ? Other : One,
                      Condition->operand(), Condition->operand(1));
  return unary(Op::Not, Condition);
}

Expr *Builder::binary(Op Operator, Expr *A, Expr *B) {
  const Type *Ty = nullptr;
  if (Operator == Op::Comma) {
    Ty = B->Ty;
  } else if (isLogical(Operator)) {
    Ty = M.boolType();
    A = convert(A, Ty);
    B = convert(B, Ty);
    auto IsNeutral = [&](const Expr *E) {
      return E->is(ExprKind::Literal) && E->Bits == (Operator != Op::LogicalOr);
    };
    if (IsNeutral(A) || IsNeutral(B))
      return IsNeutral(A) ? B : A;
  } else if (A->Ty->isPointer() && B->Ty->isPointer()) {
    Ty = M.intType(64);
  } else if (A->Ty->isPointer() || B->Ty->isPointer()) {
    Ty = A->Ty->isPointer() ? A->Ty : B->Ty;
  } else if (isShift(Operator)) {
    Ty = promoted(A->Ty);
    A = convert(A, Ty);
  } else {
    Ty = common(A->Ty, B->Ty);
    A = convert(A, Ty);
    B = convert(B, Ty);
  }
  Expr *E = node(ExprKind::Binary, isComparison(Operator) ? M.boolType() : Ty,
                 {A, B});
  E->Operator = Operator;
  return E;
}

Expr *Builder::assign(Expr *Place, Expr *Value, Op Operator) {
  if (Operator == Op::None)
    Value = convert(Value, Place->Ty);
  else if (!Place->Ty->isPointer() && !isShift(Operator))
    Value = convert(Value, common(Place->Ty, Value->Ty));
  Expr *E = node(ExprKind::Assign, Place->Ty, {Place, Value});
  E->Operator = Operator;
  return E;
}

Expr *Builder::conditional(Expr *Condition, Expr *Then, Expr *Else) {
  const Type *Ty = Then->Ty;
  if (Ty->isPointer()) {
    Access Via = Ty->Via;
    Via.Const |= Else->Ty->Via.Const;
    Via.Volatile |= Else->Ty->Via.Volatile;
    Via.Aliased |= Else->Ty->Via.Aliased;
    Ty = M.pointerTo(Ty->Element, Via);
  } else if (Ty->isArithmetic() && Ty != Else->Ty) {
    Ty = common(Ty, Else->Ty);
  }
  return node(
      ExprKind::Conditional, Ty,
      {convert(Condition, M.boolType()), convert(Then, Ty), convert(Else, Ty)});
}

Expr *Builder::cast(Expr *A, const Type *To) {
  if (A->Ty == To)
    return A;
  if (A->is(ExprKind::Literal) && A->Ty->isPointer() && To->isPointer())
    return zero(To);
  if (A->is(ExprKind::Cast) && !A->Exact && !M.SpacesResolved &&
      To->isPointer() && A->Ty->isPointer() && A->operand()->Ty->isPointer())
    return cast(A->operand(), To);
  return node(ExprKind::Cast, To, A);
}

Expr *Builder::convert(Expr *A, const Type *To) {
  const Type *From = A->Ty;
  if (From->isPointer() && To->isPointer() && From->Element == To->Element &&
      From->Via.In == To->Via.In && From->Via.Const <= To->Via.Const &&
      From->Via.Volatile <= To->Via.Volatile)
    return A;
  Expr *E = cast(A, To);
  if (E->is(ExprKind::Cast) && E->operand() == A)
    E->Implicit = (From->isArithmetic() && To->isArithmetic()) || To->isBool();
  return E;
}

Expr *Builder::call(Function *Callee, ArrayRef<Expr *> Args) {
  Expr *E = node(ExprKind::Call, Callee->Result, Args);
  E->Callee = Callee;
  for (auto [Operand, Param] : zip(E->Operands, Callee->Params))
    Operand = convert(Operand, Param->Ty);
  return E;
}

Expr *Builder::builtin(const Builtin *Primitive, const Type *Result,
                       ArrayRef<Expr *> Args) {
  Expr *E = node(ExprKind::Builtin, Result, Args);
  E->Primitive = Primitive;
  return E;
}

Expr *Builder::member(Expr *Object, unsigned FieldIndex) {
  Expr *E =
      node(ExprKind::Member, Object->Ty->Rec->Fields[FieldIndex].Ty, Object);
  E->Bits = FieldIndex;
  return E;
}

Expr *Builder::index(Expr *Base, Expr *Position) {
  if (Base->is(ExprKind::Decay))
    Base = Base->operand();
  return node(ExprKind::Index, Base->Ty->Element, {Base, Position});
}

Expr *Builder::deref(Expr *Pointer) {
  if (Pointer->is(ExprKind::AddressOf))
    return Pointer->operand();
  return node(ExprKind::Deref, Pointer->Ty->Element, Pointer);
}

static Access pointingAt(const Module &M, const Expr *Place) {
  Access Via = accessOf(Place);
  if (!M.SpacesResolved)
    Via.In = Space::Unknown;
  return Via;
}

Expr *Builder::addressOf(Expr *Place) {
  if (Place->is(ExprKind::Deref))
    return Place->operand();
  return node(ExprKind::AddressOf, M.pointerTo(Place->Ty, pointingAt(M, Place)),
              Place);
}

Expr *Builder::decay(Expr *Array) {
  return node(ExprKind::Decay,
              M.pointerTo(Array->Ty->Element, pointingAt(M, Array)), Array);
}

Expr *Builder::init(const Type *Ty, ArrayRef<Expr *> Parts,
                    unsigned UnionField) {
  Expr *E = node(ExprKind::Init, Ty, Parts);
  E->Bits = UnionField;
  for (auto [I, Part] : enumerate(E->Operands))
    Part = convert(Part, E->partType(I));
  return E;
}

Stmt *Builder::stmt(StmtKind Kind, Expr *Value, Block Body) {
  return M.make(Stmt{
      .Kind = Kind, .Value = Value, .Body = std::move(Body), .Where = Where});
}

Stmt *Builder::decl(Var *V, Expr *Value) {
  Stmt *S = stmt(StmtKind::Decl, Value ? convert(Value, V->Ty) : nullptr);
  S->Variable = V;
  return S;
}

Stmt *Builder::ifThen(Expr *Condition, Block Then, Block Else) {
  Stmt *S =
      stmt(StmtKind::If, convert(Condition, M.boolType()), std::move(Then));
  S->Else = std::move(Else);
  return S;
}

Stmt *Builder::countTo(Var *Counter, Expr *Count, Block Body) {
  Stmt *S =
      stmt(StmtKind::For, binary(Op::Lt, ref(Counter), Count), std::move(Body));
  S->Init = {decl(Counter, number(0))};
  S->Step = unary(Op::PostInc, ref(Counter));
  return S;
}

Stmt *Builder::text(StmtKind Kind, StringRef Text) {
  Stmt *S = stmt(Kind);
  S->Text = Text;
  return S;
}

Expr *Builder::trap(StringRef Message) {
  std::string Text = formatv("{0}:{1}: {2}", sys::path::filename(Where.File),
                             Where.Line, Message);
  return builtin(
      "cuclid_trap", M.voidType(),
      {addressOf(ref(M.runtimeVariable(Storage::Log))), decay(string(Text))},
      Builtin::Effects);
}

Expr *Builder::after(Block Setup, Expr *Result) {
  if (Setup.empty() && Result)
    return Result;
  Expr *Statements = node(ExprKind::Statements, M.voidType());
  Statements->Inner = stmt(StmtKind::Block, nullptr, std::move(Setup));
  return Result ? binary(Op::Comma, Statements, Result) : Statements;
}

Expr *Builder::refresh(Expr *E) {
  switch (E->Kind) {
  case ExprKind::Deref:
    return deref(E->operand());
  case ExprKind::AddressOf:
    return addressOf(E->operand());
  case ExprKind::Decay:
    return decay(E->operand());
  case ExprKind::Index:
    return index(E->operand(), E->operand(1));
  case ExprKind::Cast:
    return E->operand()->Ty == E->Ty ? E->operand() : E;
  default:
    return E;
  }
}

Expr *Builder::spill(Expr *Value, Block &Out, StringRef Name) {
  Var *V = variable(Name, Value->Ty);
  Out.push_back(decl(V, Value));
  return ref(V);
}

Expr *Builder::pin(Expr *Place, Block &Out,
                   function_ref<bool(const Expr *)> MustSpill) {
  for (Expr *&Operand : Place->Operands)
    if (Operand->Ty->isAggregate() && Operand->isPlace())
      Operand = pin(Operand, Out, MustSpill);
    else if (MustSpill(Operand))
      Operand = spill(Operand, Out, Operand->Ty->isInt() ? "index" : "place");
  return Place;
}

void Builder::copy(Expr *Place, Expr *Value, Block &Out) {
  if (!Place->Ty->isArray()) {
    Out.push_back(store(Place, Value));
    return;
  }
  bool IsZero = Value->is(ExprKind::Init) && Value->Operands.empty();
  if (Value->is(ExprKind::String)) {
    Value->Text.resize(Place->Ty->Count - 1);
    Value->Ty = M.arrayOf(M.intType(8), Place->Ty->Count);
  } else if (!IsZero && !Value->isPlace()) {
    Value = spill(Value, Out, "elements");
  }
  Place = pin(Place, Out, hasEffects);
  Var *Counter = variable("i", M.intType());
  Expr *Element = IsZero ? zero(Place->Ty->Element)
                         : index(pin(Value, Out, hasEffects), ref(Counter));
  Block Body;
  copy(index(Place, ref(Counter)), Element, Body);
  Out.push_back(countTo(Counter, number(static_cast<int64_t>(Place->Ty->Count)),
                        std::move(Body)));
}

void Builder::extendLoop(Stmt *Loop, Block BeforeTest, Block Step) {
  bool Continues = leavesBy(Loop->Body, StmtKind::Continue);
  if (!BeforeTest.empty() || (Continues && !Step.empty())) {
    if (Loop->Value)
      BeforeTest.push_back(
          ifThen(negate(Loop->Value), {stmt(StmtKind::Break)}));
    if (Loop->is(StmtKind::DoWhile))
      std::swap(BeforeTest, Step);
    if (!Loop->is(StmtKind::For))
      Loop->Kind = StmtKind::While;
    Loop->Value = Loop->is(StmtKind::For) ? nullptr : boolean(true);
  }
  if (!Continues || Step.empty()) {
    append_range(Loop->Body, Step);
  } else {
    // The step moves to the top, where every `continue` leads.
    Var *First = variable("first_round", M.boolType());
    Loop->Kind = StmtKind::For;
    Loop->Value = nullptr;
    Loop->Init.push_back(decl(First, boolean(true)));
    Loop->Step = assign(ref(First), boolean(false));
    BeforeTest.insert(BeforeTest.begin(),
                      ifThen(negate(ref(First)), std::move(Step)));
  }
  Loop->Body.insert(Loop->Body.begin(), BeforeTest.begin(), BeforeTest.end());
}

Expr *Builder::byHelper(Expr *E, llvm::StringRef Prefix, const Type *Left,
                        const Type *Right) {
  // The lowering has made sure that a place changed in place has no effects.
  Expr *Old = E->isStore() ? clone(M, E->operand()) : E->operand();
  Expr *Call = builtin((Prefix + Left->scalarName()).str(), Left,
                       {convert(Old, Left), convert(E->operand(1), Right)});
  return E->isStore() ? assign(E->operand(), Call) : Call;
}

} // namespace cuclid::ir
