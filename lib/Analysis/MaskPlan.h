// Decides what the masked form must change, and what it may leave alone.
//
// All threads of a block pass every sync point. Those that the CUDA program
// would not have brought there are idle: a flag keeps them from doing anything.
// But a loop can only keep its shape if idle threads count its rounds too:
//
//   if (warp == 0)                        // masked: its condition varies
//     for (int k = 16; k > 0; k /= 2)     // not masked, and k is common
//       sum += __shfl_down_sync(FULL, sum, k);    // idle threads pass here
//
// So masks and uniformity depend on each other, and are worked out together.
#ifndef CUCLID_ANALYSIS_MASKPLAN_H
#define CUCLID_ANALYSIS_MASKPLAN_H

#include "Analysis/SyncPoints.h"
#include "Analysis/Uniformity.h"

namespace cuclid {

/// What runs a thread.
enum class Carrier : uint8_t {
  WorkItem,
  /// One round of a loop over the block. A thread can then never jump on its
  /// own, and what is common runs once for the block.
  Lane,
};

class MaskPlan {
public:
  /// Needs no sync point in an operand that may be skipped, and no obstacle.
  MaskPlan(ir::Module &M, const SyncMap &Sync, Carrier Kind);

  /// Those that reach a sync point, callers first.
  const std::vector<ir::Function *> Functions;
  const Carrier Kind;

  /// Is \p F ever called by an idle thread?
  bool isCalledIdle(const ir::Function *F) const {
    return CalledIdle.contains(F);
  }
  /// May some threads be idle when they come to \p S?
  bool isIdleAt(const ir::Stmt *S) const { return Idle.contains(S); }
  /// Does this branch, loop or jump have to work by flags?
  bool isMasked(const ir::Stmt *S) const { return Masked.contains(S); }
  /// Does \p S only compute a value that all threads share, idle or not?
  bool isCommon(const ir::Stmt *S) const { return Common.contains(S); }

  /// The jumps in \p Body that lead out of it.
  ir::Block jumpsOutOf(const ir::Block &Body) const;
  bool hasMaskedExit(ir::Stmt *S) const;
  /// The step of a loop, as statements.
  const ir::Block &stepsOf(const ir::Stmt *Loop) { return Steps[Loop]; }
  /// Where the statements of \p F begin that idle threads can just skip,
  /// because no sync point follows.
  size_t tailOf(const ir::Function *F) const;

  VarSet escapedIn(const ir::Function &F) const { return Escaping.in(F.Body); }
  const Uniformity &values() const { return Values; }

private:
  void planBlock(llvm::ArrayRef<ir::Stmt *> Body, bool MayIdle);
  void planOrdinary(const ir::Block &Body, bool MayIdle);
  void planBranch(ir::Stmt *S, bool MayIdle);
  void planLoop(ir::Stmt *S, bool MayIdle);
  void planExpression(ir::Expr *E, bool MayIdle);
  void keepFromWarps(ir::Stmt *S);

  bool canAllEvaluate(const ir::Expr *E, bool MayIdle);
  bool canAllRun(const ir::Stmt *S, bool MayIdle);
  void mask(const ir::Stmt *S);
  void makePrivate(const ir::Var *V);

  ir::Builder B;
  const SyncMap &Sync;
  const Escapes Escaping;
  Uniformity Values;

  const ir::Function *Current = nullptr;
  bool Changed = false;
  llvm::DenseSet<const ir::Function *> CalledIdle;
  llvm::DenseSet<const ir::Stmt *> Idle, Masked, Common;
  std::map<const ir::Stmt *, ir::Block> Steps;
};

} // namespace cuclid

#endif
