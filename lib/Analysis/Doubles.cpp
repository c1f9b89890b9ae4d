#include "Analysis/Doubles.h"
#include "Analysis/CallGraph.h"

using namespace llvm;

namespace cuclid {
using namespace ir;

DoubleUse::DoubleUse(const ir::Module &M) {
  for (const Function *F : calleesFirst(M.Functions)) {
    bool Needs = needs(F->Result) ||
                 any_of(F->Params, [&](const Var *V) { return needs(V->Ty); });
    walkStmts(F->Body, [&](const Stmt *S) {
      Needs |= S->Variable && needs(S->Variable->Ty);
    });
    if (Needs || contains(F->Body, [&](const Expr *E) {
          return needs(E->Ty) || (E->Measured && needs(E->Measured)) ||
                 (E->Callee && needs(E->Callee));
        }))
      Functions.insert(F);
  }
}

static bool mentionsDouble(const Type *Ty, DenseSet<const Type *> &Seen) {
  if (!Seen.insert(Ty).second)
    return false;
  if (Ty->isRecord())
    return any_of(Ty->Rec->Fields,
                  [&](const Field &F) { return mentionsDouble(F.Ty, Seen); });
  return Ty->Element ? mentionsDouble(Ty->Element, Seen)
                     : Ty->isFloat() && Ty->Bits == 64;
}

bool DoubleUse::needs(const Type *Ty) const {
  auto [Entry, IsNew] = Types.try_emplace(Ty);
  if (DenseSet<const Type *> Seen; IsNew)
    Entry->second = mentionsDouble(Ty, Seen);
  return Entry->second;
}

} // namespace cuclid
