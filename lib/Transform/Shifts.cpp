#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Transform/Passes.h"

using namespace llvm;

namespace cuclid {
using namespace ir;
namespace {

/// Upper bounds for the integers of one function that are never negative.
class Bounds {
public:
  explicit Bounds(const Function &F) {
    walkStmts(F.Body, [&](const Stmt *S) {
      if (S->Variable && S->Value && S->Variable->Ty->isInt())
        Definitions[S->Variable] = S->Value;
    });
    walkExprs(F.Body, [&](const Expr *E) {
      if (E->isStore() || E->is(ExprKind::AddressOf))
        Definitions.erase(E->operand()->Variable);
    });
  }

  std::optional<uint64_t> of(const Expr *E) {
    if (!E->Ty->isInt())
      return E->Ty->isBool() ? std::optional<uint64_t>(1) : std::nullopt;
    std::optional<uint64_t> Bound = find(E);
    uint64_t Largest = maxUIntN(E->Ty->Bits - E->Ty->Signed);
    if (Bound && *Bound <= Largest)
      return Bound;
    return E->Ty->Signed ? std::nullopt : std::optional(Largest);
  }

private:
  std::optional<uint64_t> find(const Expr *E) {
    constexpr uint64_t MaxBlockSize = 1024;
    if (std::optional<int64_t> Value = integerValue(E))
      return *Value;
    if (E->is(ExprKind::Geometry) && E->geometry() == Geometry::ThreadIdx)
      return MaxBlockSize - 1;
    if (const Expr *Value = Definitions.lookup(E->Variable)) {
      if (Known.try_emplace(E->Variable).second) {
        std::optional<uint64_t> Bound = of(Value);
        Known[E->Variable] = Bound;
      }
      return Known[E->Variable];
    }
    if (E->is(ExprKind::Cast))
      return of(E->operand());
    if (!E->is(ExprKind::Binary))
      return std::nullopt;
    return combine(E, of(E->operand()), of(E->operand(1)));
  }

  static std::optional<uint64_t>
  combine(const Expr *E, std::optional<uint64_t> A, std::optional<uint64_t> Z) {
    if (E->Operator == Op::And && (A || Z))
      return std::min(A.value_or(UINT64_MAX), Z.value_or(UINT64_MAX));
    if (!A || !Z)
      return std::nullopt;
    bool IsKnown = *Z && integerValue(E->operand(1));
    if (E->Operator == Op::Add)
      return SaturatingAdd(*A, *Z);
    if (E->Operator == Op::Mul)
      return SaturatingMultiply(*A, *Z);
    if (E->Operator == Op::Sub && *Z <= *A && integerValue(E->operand()))
      return A;
    if (E->Operator == Op::Rem && IsKnown)
      return *Z - 1;
    if (E->Operator == Op::Div && IsKnown)
      return *A / *Z;
    if (E->Operator == Op::Shr && IsKnown && *Z < 64)
      return *A >> *Z;
    return std::nullopt;
  }

  DenseMap<const Var *, const Expr *> Definitions;
  DenseMap<const Var *, std::optional<uint64_t>> Known;
};

} // namespace

void clampShifts(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (const Function *F : M.Functions) {
    Bounds Bound(*F);
    walkExprs(F->Body, [&](Expr *&E) {
      if (!isShift(E->Operator))
        return;
      const Type *Ty = B.promoted(E->Ty);
      if (Bound.of(E->operand(1)).value_or(UINT64_MAX) < Ty->Bits)
        return;
      E = B.byHelper(E, E->Operator == Op::Shl ? "cuclid_shl_" : "cuclid_shr_",
                     Ty, M.uintType());
    });
  }
}

} // namespace cuclid
