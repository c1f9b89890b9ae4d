#include "IR/Walk.h"
#include "Transform/Passes.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

void specializeBuiltins(ir::Module &M, Diagnostics &Diags) {
  for (const Function *F : M.Functions)
    walkExprs(F->Body, [&](Expr *E) {
      const auto *Pointer = find_if(E->Operands, [](const Expr *Given) {
        return Given->Ty->isPointer();
      });
      if (!E->Primitive || Pointer == E->Operands.end())
        return;
      Space In = (*Pointer)->Ty->Via.In;
      if (E->Primitive->is(Builtin::Atomic) && In != Space::Global &&
          In != Space::Local)
        Diags.report(E->Where, Diag::AtomicSpace, spaceName(In));
      std::string Name = E->Primitive->Name;
      if (size_t At = Name.find("{}"); At != std::string::npos)
        E->Primitive =
            M.builtin(Name.replace(At, 2, spaceName(In)), E->Primitive->Traits);
    });
}

} // namespace cuclid
