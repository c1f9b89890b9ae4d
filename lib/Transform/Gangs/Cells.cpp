#include "Transform/Gangs/Steps.h"
#include "Transform/Gangs/Writer.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

void moveToMemory(ir::Module &M, GangCode &Code) {
  Builder B(M);
  Block &Body = Code.Kernel->Body;
  const VarSet Addressed = addressedVariables(Body);
  // What a stretch declares may be reached from a later one.
  VarSet Lasting;
  if (Code.Stretches.size() > 1)
    for (const Stmt *Stretch : Code.Stretches)
      for (const Stmt *S : Stretch->Body)
        Lasting.insert(S->Variable);

  Block Declarations;
  llvm::DenseMap<const Var *, Var *> Cells;
  walkStmts(Body, [&](const Stmt *S) {
    Var *V = S->Variable;
    const Type *Element = V ? V->Ty->withoutArrays() : nullptr;
    if (!V || !(Addressed.contains(V) || Element->isRecord() ||
                (V->Ty->isArray() && (Element->isBool() || V->Uniform))))
      return;
    if (!V->Uniform) {
      Var *Array = Cells[V] = M.make(*V);
      Array->Ty =
          M.arrayOf(V->Ty, Lasting.contains(V) ? MaxBlockSize : WarpSize);
      Array->Extents = {namedNumber(B, Lasting.contains(V)
                                           ? "CUCLID_GANGS * CUCLID_LANES"
                                           : "CUCLID_LANES")};
      Array->Init = nullptr;
      Array->Restrict = false;
      Declarations.push_back(B.decl(V = Array));
    }
    Code.InMemory.insert(V);
  });

  rehome(B, Body, [&](const Var *V) -> Expr * {
    Var *Array = Cells.lookup(V);
    if (!Array)
      return nullptr;
    Expr *Cell = B.builtin(gang::Lane, M.uintType(), {});
    if (Lasting.contains(V))
      Cell = B.binary(
          Op::Add,
          B.builtin("cuclid_first_rank", M.uintType(), B.ref(Code.Gang)), Cell);
    return B.index(B.ref(Array), Cell);
  });
  Body.insert(Body.begin(), Declarations.begin(), Declarations.end());
}

} // namespace cuclid
