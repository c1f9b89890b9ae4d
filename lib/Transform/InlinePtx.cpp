#include "IR/Walk.h"
#include "Transform/Passes.h"

namespace cuclid {
using namespace ir;

/// The string with which \p F says that it has no translation, if it does.
static const Expr *lackedBy(const Function &F) {
  const Expr *What = nullptr;
  walkExprs(F.Body, [&](const Expr *E) {
    if (E->Primitive && E->Primitive->Name == "cuclid_lacking_ptx")
      What = E;
  });
  while (What && !What->is(ExprKind::String))
    What = What->operand();
  return What;
}

void reportLackingPtx(ir::Module &M, Diagnostics &Diags) {
  llvm::DenseMap<const Function *, llvm::StringRef> Lacking;
  for (const Function *F : M.Functions)
    if (const Expr *What = F->IsLibrary ? lackedBy(*F) : nullptr)
      Lacking[F] = What->Text;
  if (Lacking.empty())
    return;
  for (Function *F : M.Functions)
    walkExprs(F->Body, [&](const Expr *E) {
      if (auto What = Lacking.find(E->Callee); What != Lacking.end())
        F->Problems.push_back(
            {E->Where, What->second.str(),
             "use CUDA's intrinsics; or, if the statement stands on its own, "
             "build for NVIDIA's GPUs alone with '--target native'"});
    });
  keepReachable(M, Diags);
}

} // namespace cuclid
