#include "IR/Code.h"

namespace cuclid::ir {

namespace {
struct OpRow {
  llvm::StringLiteral Spelling;
  unsigned Precedence;
};
constexpr OpRow Ops[] = {
#define OP(Id, Spelling, Precedence) {Spelling, Precedence},
#include "IR/Ops.def"
#undef OP
};
} // namespace

llvm::StringRef spelling(Op Operator) {
  return Ops[static_cast<size_t>(Operator)].Spelling;
}

unsigned precedence(Op Operator) {
  return Ops[static_cast<size_t>(Operator)].Precedence;
}

Space Var::space() const {
  switch (Kind) {
  case Storage::Auto:
  case Storage::Parameter:
    return Space::Private;
  case Storage::Shared:
  case Storage::DynamicShared:
    return Space::Local;
  case Storage::Table:
    return Space::Constant;
  default:
    return Space::Global;
  }
}

bool Expr::isPlace() const {
  if (is(ExprKind::Member))
    return operand()->isPlace();
  return is(ExprKind::Var) || is(ExprKind::String) || is(ExprKind::Index) ||
         is(ExprKind::Deref);
}

bool Expr::isStore() const {
  return is(ExprKind::Assign) ||
         (is(ExprKind::Unary) && Operator >= Op::PreInc);
}

} // namespace cuclid::ir
