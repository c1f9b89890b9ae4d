// Sync points: the barriers and warp operations at which threads meet.
#ifndef CUCLID_ANALYSIS_SYNCPOINTS_H
#define CUCLID_ANALYSIS_SYNCPOINTS_H

#include "IR/Builder.h"
#include "IR/Walk.h"
#include "llvm/ADT/DenseSet.h"

namespace cuclid {

constexpr unsigned WarpSize = 32;
constexpr unsigned MaxBlockSize = 1024;

enum class SyncId : uint8_t {
#define SYNC(Id, Name, Meets, Brings) Id,
#include "Analysis/SyncPoints.def"
#undef SYNC
};

struct SyncPoint {
  enum Party : uint8_t {
    Block,   ///< Every thread of the block that has not exited.
    Mask,    ///< The lanes of a mask that have not exited.
    Present, ///< The lanes of the warp that get there together.
    Nobody,
  };
  enum Payload : uint8_t { Nothing, Vote, Value };

  SyncId Id;
  llvm::StringRef Name;
  Party Meets;
  Payload Brings;
};

/// The row of \p E, or null if it is no sync point.
const SyncPoint *syncPointOf(const ir::Expr *E);
bool isSync(const ir::Expr *E, SyncId Id);
inline bool isSyncPoint(const ir::Expr *E) { return E->isSyncPoint(); }
bool isBlockSync(const ir::Expr *E);

ir::Expr *makeSync(ir::Builder &B, SyncId Id, const ir::Type *Result,
                   llvm::ArrayRef<ir::Expr *> Args = {});

/// Which code of a module holds a sync point, itself or in what it calls.
class SyncMap {
public:
  explicit SyncMap(const ir::Module &M);

  bool reaches(const ir::Function *F) const { return Functions.contains(F); }
  /// Is \p E a sync point, or the call of a function that reaches one?
  bool isSyncCall(const ir::Expr *E) const {
    return E->isSyncPoint() || (E->Callee && reaches(E->Callee));
  }
  template <class Code> bool isIn(const Code &Root) const {
    return ir::contains(Root, [&](const ir::Expr *E) { return isSyncCall(E); });
  }
  /// Does \p S decide whether, or how often, a sync point runs? Any other
  /// statement is ordinary: its own sync points run once, before the rest.
  bool controls(const ir::Stmt *S) const {
    return S->isLoop() ? isIn(S) : isIn(S->Body) || isIn(S->Else);
  }

private:
  llvm::DenseSet<const ir::Function *> Functions;
};

} // namespace cuclid

#endif
