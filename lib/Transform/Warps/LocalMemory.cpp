#include "Analysis/CallGraph.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;

/// The words of warp_portable.cl's slots that come before the threads' values.
constexpr unsigned VoteWords = 128;

static bool needsWarp(const Expr *E) {
  return E->isSyncPoint() && !isSync(E, SyncId::Barrier) &&
         !isSync(E, SyncId::LockStep) && !isSync(E, SyncId::Schedule);
}

static bool movesValues(const Expr *E) {
  return E->isSyncPoint() && syncPointOf(E)->Brings == SyncPoint::Value;
}

static Stmt *join(Builder &B, Var *Warp, unsigned Threads, bool ChecksMasks) {
  unsigned Words = VoteWords + llvm::alignTo(Threads, WarpSize);
  Var *Slots = B.variable("warp_slots", B.M.arrayOf(B.M.uintType(), Words),
                          Storage::Shared);
  Slots->Extents = {B.builtin("CUCLID_SLOTS", B.M.uintType(), B.number(Words))};
  B.M.Variables.push_back(Slots);
  Expr *Log = ChecksMasks
                  ? logAddress(B)
                  : B.zero(B.M.pointerTo(B.M.voidType(), {Space::Global}));
  return B.decl(Warp, B.builtin("cuclid_join", Warp->Ty,
                                {B.decay(B.ref(Slots)), B.number(Words), Log},
                                Builtin::Effects));
}

static void spell(Builder &B, Expr *&E, llvm::function_ref<Expr *()> Warp) {
  if (isSync(E, SyncId::Barrier) || isSync(E, SyncId::LockStep)) {
    E = openCLBarrier(B, isSync(E, SyncId::Barrier) || E->Bits);
    return;
  }
  if (isSync(E, SyncId::Schedule) || isSync(E, SyncId::CheckMask))
    E->Operands.erase(E->Operands.begin());
  if (needsWarp(E))
    E->Operands.insert(E->Operands.begin(), Warp());
  E = moveAsBits(B, E, 2);
}

void meetInLocalMemory(ir::Module &M, Diagnostics &) {
  Builder B(M);
  auto Users = functionsReaching(M, needsWarp);
  auto Movers = functionsReaching(M, movesValues);
  auto Checkers = functionsReaching(
      M, [](const Expr *E) { return isSync(E, SyncId::CheckMask); });
  const Type *WarpType = M.helperType("cuclid_warp");

  for (Function *F : M.Functions) {
    Var *Warp = F->IsKernel ? B.variable("warp", WarpType)
                            : B.variable("warp", privatePointer(M, WarpType),
                                         Storage::Parameter);
    auto Address = [&] {
      return F->IsKernel ? B.addressOf(B.ref(Warp)) : B.ref(Warp);
    };
    walkExprs(F->Body, [&](Expr *&E) {
      if (E->isSyncPoint())
        spell(B, E, Address);
      else if (Users.contains(E->Callee))
        E->Operands.insert(E->Operands.begin(), Address());
    });
    if (!Users.contains(F))
      continue;
    unsigned Threads = F->MaxThreads ? F->MaxThreads : MaxBlockSize;
    if (F->IsKernel)
      F->Body.insert(F->Body.begin(),
                     join(B, Warp, Movers.contains(F) ? Threads : 0,
                          Checkers.contains(F)));
    else
      F->Params.insert(F->Params.begin(), Warp);
  }
}

} // namespace cuclid
