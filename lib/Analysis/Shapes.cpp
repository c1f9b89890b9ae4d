#include "Analysis/Shapes.h"
#include "Analysis/SyncPoints.h"
#include "llvm/Support/MathExtras.h"

namespace cuclid {
using namespace ir;
namespace {

constexpr Shape Varying = {.Kind = Shape::Varying};
/// Keeps the indices of one gang within 2^21 of each other.
constexpr int64_t MaxStride = 1 << 16;

Shape joined(const Shape &A, const Shape &B) {
  Shape::Form Kind = std::max(A.Kind, B.Kind);
  if (Kind == Shape::Varying || A.Stride != B.Stride)
    return Varying;
  return {Kind, A.Stride, A.Aligned && B.Aligned,
          A.Most == B.Most ? A.Most : std::nullopt, A.IfRegular || B.IfRegular};
}

/// Drops what \p S claims beyond what a \p Ty can hold or we can follow.
Shape within(Shape S, const Type *Ty) {
  bool IsWord = Ty->isPointer() || (Ty->isInt() && Ty->Bits >= 32);
  if (S.Kind == Shape::Varying || std::abs(S.Stride) > MaxStride ||
      (S.Stride ? !IsWord : S.Kind == Shape::Wrapping))
    return Varying;
  if (!Ty->isInt() || !IsWord)
    return {S.Kind, S.Stride};
  if (S.Most > llvm::maxUIntN(std::min(Ty->Bits - Ty->Signed, 62U)))
    S.Most.reset();
  return S;
}

/// A + Factor * B.
Shape sum(const Shape &A, const Shape &B, int64_t Factor) {
  Shape::Form Kind = std::max(A.Kind, B.Kind);
  if (Kind == Shape::Varying || (!A.isLinear() && !B.isLinear()) ||
      (B.Stride && (Factor > MaxStride || Factor < -MaxStride)))
    return Varying;
  Shape Sum = {Kind, A.Stride + (B.Stride * Factor), A.Aligned && B.Aligned,
               std::nullopt, A.IfRegular || B.IfRegular};
  if (A.Most && B.Most && Factor == 1)
    Sum.Most = *A.Most + *B.Most;
  return Sum;
}

Shape constant(int64_t Value) {
  return {.Aligned = Value % WarpSize == 0,
          .Most = Value < 0 ? std::optional<uint64_t>() : Value};
}

/// \p Factor is the value of \p B, if that is known.
Shape product(const Shape &A, const Shape &B, std::optional<int64_t> Factor) {
  if (!B.isUniform() || (!Factor && !A.isUniform()))
    return Varying;
  Shape Product = sum({}, A, Factor.value_or(0));
  Product.Aligned = A.Aligned || B.Aligned;
  Product.IfRegular |= B.IfRegular;
  if (A.Most && B.Most)
    Product.Most = llvm::SaturatingMultiply(*A.Most, *B.Most);
  return Product;
}

Shape ofGeometry(const Expr *E) {
  constexpr uint64_t RegularBlocks = 1 << 21;
  bool IsX = E->axis() == 0;
  switch (E->geometry()) {
  case Geometry::ThreadIdx:
    return {.Stride = IsX, .Aligned = IsX, .Most = MaxBlockSize - 1};
  case Geometry::BlockDim:
    return {.Aligned = IsX, .Most = MaxBlockSize, .IfRegular = IsX};
  default:
    return {.Most = RegularBlocks - (E->geometry() == Geometry::BlockIdx),
            .IfRegular = IsX};
  }
}

} // namespace

Var *GangCode::registerOf(const Expr *Place) const {
  Var *Root = rootVariable(Place);
  return Root && Root->Kind == Storage::Auto && !InMemory.contains(Root)
             ? Root
             : nullptr;
}

int64_t stepOf(const Type *Pointer) {
  return Pointer->Via.In == Space::Tagged
             ? 1
             : static_cast<int64_t>(Pointer->Element->size());
}

Shapes::Shapes(const GangCode &Code) : Divergence(Code.Kernel), Code(Code) {
  findFirstStores(Code.Kernel->Body, nullptr);
  solve();
}

void Shapes::findFirstStores(const Block &Body, const Stmt *Loop) {
  for (const Stmt *S : Body) {
    if (S->Variable && !S->Value && !S->Variable->Ty->isArray())
      Unset[S->Variable] = Loop;
    findFirstStores(S->Init, Loop);
    const Stmt *Inner = S->isLoop() ? S : Loop;
    for (Expr *Root : {S->Value, S->Step})
      walkExprs(Root, [&](const Expr *E) {
        auto Found = Unset.find(storedVariable(E));
        if (Found == Unset.end())
          return;
        auto [Only, IsFirst] = OnlyStores.try_emplace(Found->first, E);
        if (!IsFirst || Found->second != Inner)
          Only->second = nullptr;
      });
    findFirstStores(S->Body, Inner);
    findFirstStores(S->Else, Inner);
  }
}

void Shapes::join(const Var *V, const Shape &Stored) {
  auto [Known, IsNew] = Variables.try_emplace(V, Stored);
  Shape Wider = joined(Known->second, Stored);
  Changed |= IsNew || Wider != Known->second;
  Known->second = Wider;
}

void Shapes::noteStart(const Var *V, const Expr *Value) {
  join(V, shapeOf(Value));
}

void Shapes::noteStore(const Var *V, const Expr *Store) {
  if (!Code.registerOf(Store->operand()))
    return;
  if (skipsSinceStartOf(V) && OnlyStores.lookup(V) != Store)
    Partial.insert(Store);
  if (isPartial(Store))
    join(V, Varying);
  else if (V->Ty->isArray())
    join(V, ofOperands(Store));
  else
    join(V, shapeOf(Store->operand(1)));
}

Variation Shapes::of(const Expr *E) {
  return shapeOf(E).isUniform() ? Variation() : unknown("the lane");
}

Shape Shapes::shapeOf(const Expr *E) {
  if (E->isPlace())
    return ofPlace(E);
  switch (E->Kind) {
  case ExprKind::Literal:
  case ExprKind::Constant:
    if (std::optional<int64_t> Value = integerValue(E))
      return within(constant(*Value), E->Ty);
    return {};
  case ExprKind::Geometry:
    return ofGeometry(E);
  case ExprKind::AddressOf:
  case ExprKind::Decay:
    return addressOf(E->operand());
  case ExprKind::Cast:
    return ofCast(E);
  case ExprKind::Binary:
    return ofBinary(E);
  case ExprKind::Conditional:
    return shapeOf(E->operand()).isUniform()
               ? joined(shapeOf(E->operand(1)), shapeOf(E->operand(2)))
               : Varying;
  case ExprKind::Builtin:
    return ofBuiltin(E);
  case ExprKind::Call:
    return Varying;
  default:
    return ofOperands(E);
  }
}

Shape Shapes::ofOperands(const Expr *E) {
  return llvm::all_of(E->Operands,
                      [&](const Expr *A) { return shapeOf(A).isUniform(); })
             ? Shape()
             : Varying;
}

Shape Shapes::ofPlace(const Expr *Place) {
  // All lanes read at the same moment, so even a race gives them one value.
  if (!Code.registerOf(Place))
    return addressOf(Place).isUniform() ? Shape() : Varying;
  return Place->Variable ? shapeOf(Place->Variable) : ofOperands(Place);
}

Shape Shapes::moved(const Shape &Pointer, const Expr *Index, int64_t Size) {
  Shape Address = sum(Pointer, shapeOf(Index), Size);
  if (Address.Kind == Shape::Varying || std::abs(Address.Stride) > MaxStride ||
      (!Address.Stride && !Address.isLinear()))
    return Varying;
  return {Address.Kind, Address.Stride};
}

Shape Shapes::addressOf(const Expr *Place) {
  if (Place->Operands.empty())
    return {};
  const Expr *Base = Place->operand();
  Shape Start = Base->Ty->isPointer() ? shapeOf(Base) : addressOf(Base);
  return Place->is(ExprKind::Index)
             ? moved(Start, Place->operand(1),
                     static_cast<int64_t>(Place->Ty->size()))
             : Start;
}

Shape Shapes::ofCast(const Expr *E) {
  const Type *From = E->operand()->Ty;
  Shape Value = shapeOf(E->operand());
  if (From->isPointer() != E->Ty->isPointer() && !Value.isUniform())
    return Varying;
  if (From->size() > E->Ty->size() && !Value.isLinear())
    return Varying;
  if (From->size() < E->Ty->size() && Value.Stride) {
    if (Value.widensExactly())
      NeedsRegular |= Value.IfRegular;
    else
      Value.Kind = Shape::Wrapping;
  }
  return within(Value, E->Ty);
}

/// What becomes of the consecutive numbers of an aligned gang.
std::optional<Shape> Shapes::ofRamp(const Expr *E, const Shape &Left,
                                    const Shape &Right) {
  Op How = E->Operator;
  Shape Same = {.IfRegular = Left.IfRegular || Right.IfRegular}, Still = Same;
  Still.Stride = Still.Aligned = true;
  if (Right.isRamp() && Left.isUniform() && Left.Aligned &&
      (How == Op::Gt || How == Op::Le || How == Op::Or))
    return How == Op::Or ? Still : Same;
  if (!Left.isRamp() || !Right.isUniform())
    return std::nullopt;
  if (Right.Aligned && (How == Op::Lt || How == Op::Ge || How == Op::And))
    return Same;
  if (Right.Aligned && (How == Op::Or || How == Op::Xor))
    return Still;

  int64_t Number = integerValue(E->operand(1)).value_or(0);
  if (Number <= 0)
    return std::nullopt;
  if (How == Op::And && Number % WarpSize == WarpSize - 1) {
    Still.Most = Number;
    return Still;
  }
  if (How == Op::Shr && Number >= std::countr_zero(WarpSize) &&
      Number < E->Ty->Bits)
    return Same;
  // Division rounds negative numbers the other way.
  if (!Right.Aligned || (E->Ty->Signed && !Left.Most))
    return std::nullopt;
  Same.Most = Left.Most.value_or(UINT64_MAX) / Number;
  Still.Most = Number - 1;
  if (How == Op::Div || How == Op::Rem)
    return How == Op::Div ? Same : Still;
  return std::nullopt;
}

Shape Shapes::ofBinary(const Expr *E) {
  const Expr *A = E->operand(), *B = E->operand(1);
  int64_t Sign = E->Operator == Op::Sub ? -1 : 1;
  if (E->Ty->isPointer() && B->Ty->isPointer())
    std::swap(A, B);
  if (E->Ty->isPointer())
    return moved(shapeOf(A), B, Sign * stepOf(E->Ty));
  if (!A->Ty->isInt())
    return ofOperands(E);

  Shape Left = shapeOf(A), Right = shapeOf(B);
  if (std::optional<Shape> Result = ofRamp(E, Left, Right)) {
    NeedsRegular |= Result->IfRegular;
    return within(*Result, E->Ty);
  }
  std::optional<int64_t> Number = integerValue(B);
  if (E->Operator == Op::Add || E->Operator == Op::Sub)
    return within(sum(Left, Right, Sign), E->Ty);
  if (E->Operator == Op::Mul)
    return within(Right.isUniform() ? product(Left, Right, Number)
                                    : product(Right, Left, integerValue(A)),
                  E->Ty);
  if (E->Operator == Op::Shl && Number >= 0 && Number < WarpSize - 1)
    return within(product(Left, constant(1 << *Number), 1 << *Number), E->Ty);
  return Left.isUniform() && Right.isUniform() ? Shape() : Varying;
}

Shape Shapes::ofBuiltin(const Expr *E) {
  if (gang::is(E, gang::Lane))
    return {.Stride = 1, .Aligned = true, .Most = WarpSize - 1};
  if (gang::is(E, gang::Ballot) || gang::is(E, gang::Unite) ||
      E->Primitive->is(Builtin::Once))
    return {};
  if (gang::is(E, gang::Permute))
    return shapeOf(E->operand(1)).isUniform() ? Shape() : Varying;
  return E->Primitive->Traits & ~Builtin::Tagged ? Varying : ofOperands(E);
}

} // namespace cuclid
