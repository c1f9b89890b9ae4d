#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Transform/Passes.h"

namespace cuclid {
using namespace ir;

static bool isSafeDivisor(const Expr *E) {
  if (std::optional<int64_t> Value = integerValue(E))
    return *Value != 0 && *Value != -1;
  E = ignoreImplicit(E);
  return E->is(ExprKind::Geometry) && E->geometry() >= Geometry::BlockDim;
}

void guardDivisions(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (const Function *F : M.Functions)
    walkExprs(F->Body, [&](Expr *&E) {
      if ((E->Operator != Op::Div && E->Operator != Op::Rem) ||
          !E->Ty->isInt() || E->Ty->PerLane || !E->operand(1)->Ty->isInt() ||
          isSafeDivisor(E->operand(1)))
        return;
      const Type *Ty = B.common(E->Ty, E->operand(1)->Ty);
      E = B.byHelper(E, E->Operator == Op::Div ? "cuclid_div_" : "cuclid_rem_",
                     Ty, Ty);
    });
}

} // namespace cuclid
