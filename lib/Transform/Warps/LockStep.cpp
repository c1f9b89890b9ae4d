#include "Analysis/CallGraph.h"
#include "Analysis/Rehearsal.h"
#include "Transform/Isolate.h"
#include "Transform/Warps/Passes.h"
#include "Transform/Warps/Rewriting.h"

namespace cuclid {
using namespace ir;
namespace {

class Marker {
public:
  /// With \p TakesAll, all shared memory counts as volatile. So do \p
  /// GlobalStores.
  Marker(ir::Module &M, bool TakesAll,
         const llvm::DenseSet<const Expr *> &GlobalStores)
      : B(M), TakesAll(TakesAll), GlobalStores(GlobalStores) {}

  void function(Function &F) {
    if (!contains(F.Body, [&](const Expr *E) {
          return isVolatileShared(E) || GlobalStores.contains(E);
        }))
      return;
    isolateCalls(B.M, F, [&](const Expr *E) { return isVolatileStore(E); });
    llvm::DenseSet<const Block *> Headers;
    walkStmts(F.Body, [&](const Stmt *S) { Headers.insert(&S->Init); });
    walkBlocks(F.Body, [&](Block &Body) {
      if (!Headers.contains(&Body))
        block(Body);
    });
  }

private:
  bool isVolatileShared(const Expr *E) const {
    if (!E->isPlace() || E->Ty->isArray())
      return false;
    Access Via = accessOf(E);
    return (Via.Volatile || TakesAll) && Via.In == Space::Local;
  }

  bool isVolatileStore(const Expr *E) const {
    return GlobalStores.contains(E) ||
           (E->isStore() && isVolatileShared(E->operand()));
  }

  bool readsVolatile(const Expr *E) const {
    if (!E || E->is(ExprKind::AddressOf))
      return false;
    return isVolatileShared(E) ||
           llvm::any_of(E->Operands,
                        [&](const Expr *Part) { return readsVolatile(Part); });
  }

  void block(Block &Body) {
    for (Stmt *S : Body) {
      B.Where = S->Where;
      if (S->Value && isVolatileStore(S->Value)) {
        store(S);
        continue;
      }
      if (S->is(StmtKind::Expr) && S->Value->isSyncPoint())
        dropLastStep();
      else if (!S->isLoop() && readsVolatile(S->Value))
        keepStep();
      Out.push_back(S);
    }
    Body = std::exchange(Out, {});
  }

  const Expr *lastSyncPoint() const {
    bool IsCall = !Out.empty() && Out.back()->is(StmtKind::Expr);
    return IsCall && Out.back()->Value->isSyncPoint() ? Out.back()->Value
                                                      : nullptr;
  }

  void keepStep() {
    if (!lastSyncPoint())
      Out.push_back(B.eval(makeSync(B, SyncId::LockStep, B.M.voidType())));
  }

  void dropLastStep() {
    if (lastSyncPoint() && isSync(lastSyncPoint(), SyncId::LockStep))
      Out.pop_back();
  }

  /// All lanes read, then all write.
  void store(Stmt *S) {
    Expr *Store = S->Value;
    bool IsPlain = Store->Operator == Op::None;
    if (!IsPlain || readsVolatile(Store->operand(1)))
      keepStep();
    Expr *Place = B.pin(Store->operand(), Out,
                        [](const Expr *E) { return !isHarmless(E); });
    Expr *Value = IsPlain ? Store->operand(1) : nullptr, *Result = nullptr;
    if (Store->is(ExprKind::Unary)) {
      Expr *Old = B.spill(clone(B.M, Place), Out, "old");
      bool Adds =
          Store->Operator == Op::PreInc || Store->Operator == Op::PostInc;
      Value = B.binary(Adds ? Op::Add : Op::Sub, Old, B.number(1));
      Result = Store->Operator >= Op::PostInc ? Old : nullptr;
    } else if (!IsPlain) {
      Value = B.binary(Store->Operator, clone(B.M, Place), Store->operand(1));
    }
    Value = B.convert(Value, Place->Ty);
    if (!isHarmless(Value))
      Value = B.spill(Value, Out, "value");

    keepStep();
    if (S->is(StmtKind::Decl)) {
      S->Value = clone(B.M, Result ? Result : Value);
      Out.push_back(std::exchange(S, B.eval(nullptr)));
    }
    S->Value = B.assign(Place, Value);
    Out.push_back(S);
    keepStep();
    Out.back()->Value->Bits = GlobalStores.contains(Store);
  }

  Builder B;
  bool TakesAll;
  const llvm::DenseSet<const Expr *> &GlobalStores;
  Block Out;
};

} // namespace

void markLockStep(ir::Module &M, Diagnostics &) {
  llvm::DenseSet<const Function *> Unsynced;
  llvm::DenseSet<const Expr *> GlobalStores;
  for (Function *Kernel : kernels(M)) {
    const Exchanges Found = unsyncedExchanges(Kernel);
    if (Found.InShared)
      Unsynced.insert_range(calleesFirst(Kernel));
    GlobalStores.insert_range(Found.GlobalStores);
  }
  for (Function *F : M.Functions)
    Marker(M, Unsynced.contains(F), GlobalStores).function(*F);
}

} // namespace cuclid
