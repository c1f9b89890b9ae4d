#include "Analysis/Uniformity.h"

namespace cuclid {
using namespace ir;

static VarSet inputsOf(const Function &Kernel) {
  llvm::DenseMap<const Var *, int> OtherUses;
  walkExprs(Kernel.Body, [&](const Expr *E) {
    if (E->is(ExprKind::Var))
      ++OtherUses[E->Variable];
    else if (E->is(ExprKind::Index) || E->is(ExprKind::Deref))
      --OtherUses[E->operand()->Variable];
    else if (E->isStore() || E->is(ExprKind::AddressOf) ||
             E->is(ExprKind::Decay))
      ++OtherUses[pointerBehind(E->operand())];
  });
  VarSet Inputs;
  for (const Var *Param : Kernel.Params)
    if (Param->Ty->isPointer() && OtherUses.lookup(Param) == 0)
      Inputs.insert(Param);
  return Inputs;
}

Uniformity::Uniformity(llvm::ArrayRef<Function *> Functions,
                       const Escapes &Escaping, Races Policy, Grouping Lanes)
    : Divergence(Functions), Escaping(Escaping), Policy(Policy), Lanes(Lanes) {
  for (const Function *F : Functions) {
    for (const Var *V : Escaping.in(F->Body))
      widen(V, {Level::Unknown, "a variable whose address is taken", V->Where});
    if (F->IsKernel)
      Inputs.insert_range(inputsOf(*F));
  }
}

void Uniformity::visitStatements(const Block &Body) {
  size_t Outer = Broadcasts.size();
  for (const Stmt *S : Body) {
    for (const Var *&V : Broadcasts)
      if (V &&
          contains(S, [&](const Expr *E) { return storedVariable(E) == V; }))
        V = nullptr;
    visit(S);
    if (S->is(StmtKind::Expr) && S->Value->is(ExprKind::Assign) &&
        S->Value->Operator == Op::None && S->Value->operand()->Variable &&
        of(S->Value->operand(1)).Differs == Level::Warp)
      Broadcasts.push_back(S->Value->operand()->Variable);
  }
  Broadcasts.resize(Outer);
}

void Uniformity::noteRaggedness(const Var *V, const Expr *Value) {
  if (!Ragged.contains(V) && !isWholeWarps(Value))
    Changed |= Ragged.insert(V).second;
}

void Uniformity::noteStart(const Var *V, const Expr *Value) {
  if (of(V).Differs == Level::Unknown)
    return;
  widen(V, of(Value));
  noteRaggedness(V, Value);
}

void Uniformity::noteStore(const Var *V, const Expr *Store) {
  if (of(V).Differs == Level::Unknown)
    return;
  widen(V, of(Store) | ofAddress(Store->operand()) | skipsSinceStartOf(V));
  noteRaggedness(V, Store);
}

void Uniformity::noteCall(const Expr *Call) {
  if (llvm::is_contained(Functions, Call->Callee))
    for (auto [Param, Arg] : llvm::zip(Call->Callee->Params, Call->Operands))
      widen(Param, of(Arg));
}

Variation Uniformity::of(const Expr *E) {
  static constexpr llvm::StringRef ThreadIdx[] = {
      "'threadIdx.x'", "'threadIdx.y'", "'threadIdx.z'"};
  if (E->isPlace())
    return ofLoad(E);
  switch (E->Kind) {
  case ExprKind::Geometry:
    if (E->geometry() != Geometry::ThreadIdx)
      return {};
    if (!Lanes.TrustsRows)
      return {Level::Lane, ThreadIdx[E->axis()], Here};
    return {E->axis() ? Level::Warp : Level::Ramp, ThreadIdx[E->axis()], Here};
  case ExprKind::AddressOf:
  case ExprKind::Decay:
    return ofAddress(E->operand());
  case ExprKind::Cast:
    return E->Ty->isInt() ? of(E->operand()) : ofOperands(E);
  case ExprKind::Binary:
  case ExprKind::Assign:
    return ofOperator(E);
  case ExprKind::Builtin:
    return ofBuiltin(E);
  case ExprKind::Call:
    return ofCall(E);
  default:
    return ofOperands(E);
  }
}

Variation Uniformity::ofOperands(const Expr *E) {
  Variation V;
  for (const Expr *Operand : E->Operands)
    V = V | of(Operand);
  return V.scrambled();
}

/// For a private place this includes what it holds, so that a pointer to it
/// can stand for both.
Variation Uniformity::ofAddress(const Expr *Place) {
  if (Place->is(ExprKind::Var)) {
    Variation V = of(Place->Variable);
    if (V.Differs > Level::Warp &&
        (Place->Variable == Lanes.Shared ||
         llvm::is_contained(Broadcasts, Place->Variable)))
      V.Differs = Level::Warp;
    return V;
  }
  if (!Place->isPlace())
    return of(Place);
  Variation V;
  for (const Expr *Part : Place->Operands) {
    bool IsContainer = Place->is(ExprKind::Member) || Part->Ty->isArray();
    V = V | (IsContainer ? ofAddress(Part) : of(Part));
  }
  return V;
}

Variation Uniformity::ofLoad(const Expr *Place) {
  Variation Address = ofAddress(Place);
  Access Via = accessOf(Place);
  if (Via.In == Space::Private)
    return Address;
  if (Via.Volatile)
    return unknown("a volatile read");
  if (Address.Differs > Level::Warp)
    return {Level::Unknown, Address.Cause, Address.Where};

  bool IsInput = Inputs.contains(pointerBehind(Place));
  const Var *Root = rootVariable(Place);
  bool IsSteady = Via.In == Space::Constant ||
                  (Root && Root->Kind == Storage::Constant) ||
                  (Via.In == Space::Global && (Via.Const || IsInput));
  if (IsSteady || Policy == Races::Ignored)
    return Address;
  return unknown("memory that other threads may be writing");
}

/// What is left of a ramp on the left of \p Operator, given the right operand.
static Level levelOfRamp(Op Operator, std::optional<int64_t> Right,
                         int64_t Width) {
  auto WarpIf = [&](auto Test) {
    return !Right ? Level::Unknown : Test(*Right) ? Level::Warp : Level::Lane;
  };
  switch (Operator) {
  case Op::And:
    if (Right && (*Right + 1) % Width == 0)
      return Level::Ramp;
    [[fallthrough]];
  case Op::Div:
  case Op::Lt:
  case Op::Ge:
    return WarpIf([&](int64_t N) { return N % Width == 0; });
  case Op::Le:
  case Op::Gt:
    return WarpIf([&](int64_t N) { return (N + 1) % Width == 0; });
  case Op::Shr:
    return WarpIf(
        [&](int64_t N) { return N >= std::countr_zero<uint64_t>(Width); });
  case Op::Rem:
    return !Right                ? Level::Unknown
           : *Right % Width == 0 ? Level::Ramp
                                 : Level::Lane;
  default:
    return Level::Lane;
  }
}

/// Is \p E a multiple of the width?
bool Uniformity::isWholeWarps(const Expr *E) const {
  if (std::optional<int64_t> Value = integerValue(E))
    return *Value % Lanes.Width == 0;
  if (E->is(ExprKind::Geometry))
    return E->geometry() == Geometry::BlockDim && E->axis() == 0;
  if (E->is(ExprKind::Var))
    return E->Variable->Kind == Storage::Auto && !Ragged.contains(E->Variable);
  auto IsWhole = [&](const Expr *Part) { return isWholeWarps(Part); };
  if (E->is(ExprKind::Cast) ||
      (E->is(ExprKind::Assign) && E->Operator == Op::None))
    return E->Ty->isInt() && IsWhole(E->Operands.back());
  if (E->Operator == Op::Add || E->Operator == Op::Sub)
    return llvm::all_of(E->Operands, IsWhole);
  return E->Operator == Op::Mul && llvm::any_of(E->Operands, IsWhole);
}

Variation Uniformity::ofOperator(const Expr *E) {
  Variation Right = of(E->operand(1));
  if (E->Operator == Op::None || E->Operator == Op::Comma)
    return Right;
  Variation Left = of(E->operand(0)), Both = Left | Right;
  if (Both.Differs != Level::Ramp)
    return Both;
  bool RampIsLeft = Left.Differs == Level::Ramp;
  if (Left.Differs == Right.Differs)
    Both.Differs = E->Operator == Op::Sub ? Level::Warp : Level::Lane;
  else if (E->Operator == Op::Add || (E->Operator == Op::Sub && RampIsLeft))
    Both.Differs =
        isWholeWarps(E->operand(RampIsLeft)) ? Level::Ramp : Level::Lane;
  else if (RampIsLeft)
    Both.Differs =
        levelOfRamp(E->Operator, integerValue(E->operand(1)), Lanes.Width);
  else
    Both.Differs = Level::Unknown;
  return Both;
}

Variation Uniformity::ofBuiltin(const Expr *E) {
  const SyncPoint *Row = syncPointOf(E);
  if (!Row && E->Primitive->Traits == 0)
    return ofOperands(E);
  if (!Row)
    return unknown(E->Primitive->is(Builtin::Atomic) ? "an atomic operation"
                                                     : "a built-in function");
  if (Row->Meets == SyncPoint::Block)
    return {};
  // With its mask, lane and width agreed, a warp reads from one lane.
  if (Row->Id == SyncId::Shuffle &&
      integerValue(E->operand(3)).value_or(0) >= Lanes.Width &&
      (of(E->operand(0)) | of(E->operand(2))).Differs <= Level::Warp)
    return {Level::Warp, "a value from another lane", Here};
  if (Row->Brings == SyncPoint::Value)
    return unknown("a value from another lane");
  Variation Vote = {Level::Warp, "a warp's vote", Here};
  return Row->Meets == SyncPoint::Mask ? Vote | of(E->operand()).scrambled()
                                       : Vote;
}

Variation Uniformity::ofCall(const Expr *E) {
  // Threads that idle through such a call get no result.
  if (llvm::is_contained(Functions, E->Callee))
    return unknown("a function that holds a sync point");

  Variation Widest;
  std::vector<Level> Levels;
  for (const Expr *Arg : E->Operands) {
    Variation V = of(Arg);
    Levels.push_back(V.Differs);
    Widest = Widest | V;
  }
  auto [Known, IsNew] = KnownResults->try_emplace({E->Callee, Levels});
  if (IsNew) {
    Uniformity Callee(E->Callee, Escaping, Policy, Lanes);
    Callee.KnownResults = KnownResults;
    for (auto [Param, Differs] : llvm::zip(E->Callee->Params, Levels))
      Callee.widen(Param, {Differs});
    Callee.solve();
    Known->second = Callee.Facts.lookup(E->Callee);
  }
  const Variation &Result = Known->second;
  if (Result.Cause.empty())
    return {Result.Differs, Widest.Cause, Widest.Where};
  return Result;
}

} // namespace cuclid
