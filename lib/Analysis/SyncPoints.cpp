#include "Analysis/SyncPoints.h"
#include "Analysis/CallGraph.h"

namespace cuclid {
using namespace ir;

static constexpr SyncPoint Rows[] = {
#define SYNC(Id, Name, Meets, Brings)                                          \
  {SyncId::Id, "cuclid_" Name, SyncPoint::Meets, SyncPoint::Brings},
#include "Analysis/SyncPoints.def"
#undef SYNC
};

const SyncPoint *syncPointOf(const Expr *E) {
  if (!E->isSyncPoint())
    return nullptr;
  const SyncPoint *Row = llvm::find_if(
      Rows, [&](const SyncPoint &R) { return R.Name == E->Primitive->Name; });
  return Row == std::end(Rows) ? nullptr : Row;
}

bool isSync(const Expr *E, SyncId Id) {
  const SyncPoint *Row = syncPointOf(E);
  return Row && Row->Id == Id;
}

bool isBlockSync(const Expr *E) {
  const SyncPoint *Row = syncPointOf(E);
  return Row && Row->Meets == SyncPoint::Block;
}

Expr *makeSync(Builder &B, SyncId Id, const Type *Result,
               llvm::ArrayRef<Expr *> Args) {
  return B.builtin(Rows[static_cast<unsigned>(Id)].Name, Result, Args,
                   Builtin::Sync | Builtin::Effects);
}

SyncMap::SyncMap(const ir::Module &M)
    : Functions(functionsReaching(
          M, [](const Expr *E) { return E->isSyncPoint(); })) {}

} // namespace cuclid
