#include "IR/Builder.h"
#include "IR/Walk.h"
#include "Transform/Passes.h"

namespace cuclid {
using namespace ir;

void addressVectorComponents(ir::Module &M, Diagnostics &) {
  Builder B(M);
  for (const Function *F : M.Functions)
    walkExprs(F->Body, [&](Expr *E) {
      if (!E->isStore() && !E->is(ExprKind::AddressOf))
        return;
      Expr *&Place = E->Operands.front();
      if (!Place->is(ExprKind::Member) || !Place->operand()->Ty->isVector())
        return;
      Access Via = accessOf(Place);
      if (E->isStore() && Via.In == Space::Private)
        return;
      Place = B.index(
          B.cast(B.addressOf(Place->operand()), M.pointerTo(Place->Ty, Via)),
          B.number(static_cast<int64_t>(Place->Bits)));
    });
}

} // namespace cuclid
