#include "IR/Arithmetic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace cuclid::ir {

int64_t wrapTo(const Type *Ty, uint64_t Value) {
  if (Ty->isBool())
    return Value != 0;
  return Ty->Signed ? SignExtend64(Value, Ty->Bits)
                    : static_cast<int64_t>(
                          Value & maskTrailingOnes<uint64_t>(Ty->Bits));
}

std::optional<uint64_t> fold(Op Operator, const Type *Ty, uint64_t A,
                             uint64_t B) {
  auto SignedA = static_cast<int64_t>(A), SignedB = static_cast<int64_t>(B);
  auto Order = Ty->Signed ? SignedA <=> SignedB : A <=> B;
  if ((isShift(Operator) && B >= Ty->Bits) ||
      ((Operator == Op::Div || Operator == Op::Rem) &&
       (B == 0 || SignedB == -1)))
    return std::nullopt;
  // clang-format off
  switch (Operator) {
  case Op::LogicalOr: case Op::Or: return A | B;
  case Op::LogicalAnd: case Op::And: return A & B;
  case Op::Xor: return A ^ B;
  case Op::Eq: return Order == 0;
  case Op::Ne: return Order != 0;
  case Op::Lt: return Order < 0;
  case Op::Gt: return Order > 0;
  case Op::Le: return Order <= 0;
  case Op::Ge: return Order >= 0;
  case Op::Shl: return A << B;
  case Op::Shr: return Ty->Signed ? SignedA >> B : A >> B;
  case Op::Add: return A + B;
  case Op::Sub: return A - B;
  case Op::Mul: return A * B;
  case Op::Div: return Ty->Signed ? SignedA / SignedB : A / B;
  case Op::Rem: return Ty->Signed ? SignedA % SignedB : A % B;
  case Op::Plus: return A;
  case Op::Neg: return -A;
  case Op::Not: return !A;
  case Op::Complement: return ~A;
  default: return std::nullopt;
  }
  // clang-format on
}

} // namespace cuclid::ir
