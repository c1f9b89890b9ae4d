// For one work-item to run a block, the masked body of a kernel is cut at its
// sync points. How the pieces then run for each thread is up to a subclass.
#ifndef CUCLID_TRANSFORM_WARPS_SPLITTER_H
#define CUCLID_TRANSFORM_WARPS_SPLITTER_H

#include "Transform/Warps/Rewriting.h"

namespace cuclid {

/// How long a variable lives.
enum class Reach : uint8_t { ThisLoop, ThisWarp, WholeBlock };

class Splitter {
public:
  Splitter(ir::Module &M, ir::Function &Kernel);
  virtual ~Splitter() = default;

protected:
  /// A block being made. What goes straight to `Out` runs before `Pending`.
  struct Sequence {
    bool InWarp;
    /// For variables of the block, if they outlive its last loop.
    Reach Beyond;
    ir::Block Out;
    /// The threads' work since the last cut.
    ir::Block Pending;
  };

  bool checksMasks() const { return Missed; }
  /// The kernel's new body.
  ir::Block splitKernel();
  ir::Block split(const ir::Block &Body, bool InWarp, Reach Beyond);
  void cut(Sequence &Seq, bool IsEnd = false);
  /// A variable that all threads share.
  ir::Var *common(Sequence &Seq, llvm::StringRef Name, ir::Expr *Start);
  /// A new such variable, into which each thread folds \p Part.
  ir::Var *accumulate(Sequence &Seq, llvm::StringRef Name, ir::Op How,
                      ir::Expr *Part);
  /// The array that holds \p Value of each lane, from the next cut on.
  ir::Expr *post(Sequence &Seq, ir::Expr *Value);

  /// Adds what runs \p Work for each thread, of the block or of the warp.
  /// \p Scope is for the variables that it declares.
  virtual void enclose(const ir::Block &Work, Reach Scope, Sequence &Seq) = 0;
  virtual void addWork(ir::Stmt *S, Sequence &Seq) { Seq.Pending.push_back(S); }
  virtual void meet(ir::Stmt *S, Sequence &Seq);
  /// The bits that \p Part has in any thread.
  virtual ir::Var *unite(Sequence &Seq, llvm::StringRef Name,
                         ir::Expr *Part) = 0;
  /// Which threads find \p Test true: as a count for a block, or a warp's bits.
  virtual ir::Var *tally(Sequence &Seq, llvm::StringRef Name,
                         ir::Expr *Test) = 0;
  /// What a thread gets from a sync point to which it brings \p Value, if any.
  virtual ir::Expr *resultOf(const SyncOperands &Sync, Sequence &Seq,
                             ir::Expr *Group, ir::Expr *Votes, ir::Expr *Value);
  virtual ir::Expr *lane() = 0;
  virtual ir::Expr *warpNumber() = 0;

  ir::Builder B;
  ir::Function &Kernel;

private:
  void exchange(ir::Stmt *S, Sequence &Seq);
  ir::Expr *missedByWarp();

  ir::Var *Missed = nullptr;
  /// Of the latest warp operation.
  ir::Var *Present = nullptr, *Named = nullptr;
};

} // namespace cuclid

#endif
