// Rewrites one function into the masked form, as a MaskPlan says.
#ifndef CUCLID_TRANSFORM_WARPS_MASKER_H
#define CUCLID_TRANSFORM_WARPS_MASKER_H

#include "Analysis/MaskPlan.h"

namespace cuclid {

/// What may come after a function returns. Callers are masked first, and say.
struct Sequels {
  /// Threads that were idle in it may come to a sync point.
  llvm::DenseSet<const ir::Function *> Rejoined;
  /// Threads that were active in it may.
  llvm::DenseSet<const ir::Function *> Followed;
};

class Masker {
public:
  Masker(ir::Module &M, MaskPlan &Plan, const SyncMap &Sync, Sequels &After,
         ir::Function &F)
      : B(M), Plan(Plan), Sync(Sync), Later(After), F(F),
        Escaped(Plan.escapedIn(F)) {}

  void run();

private:
  /// A block, or a loop as a whole. Its flag, if it has one, is true in the
  /// threads that are running it; so the innermost flag implies the others.
  struct Scope {
    const ir::Block *Body = nullptr;
    /// What a break must name to leave it.
    const ir::Stmt *Breakable = nullptr;
    ir::Var *Flag = nullptr;
    /// Can the threads that are not in it reach no further sync point?
    bool IsLast = false;
  };
  using LastUses = llvm::DenseMap<const ir::Var *, size_t>;

  // Control flow, in MaskControl.cpp.
  ir::Block block(const ir::Block &Body, Scope Own, bool MayIdle);
  void statements(llvm::ArrayRef<ir::Stmt *> Body, ir::Block &Out,
                  llvm::ArrayRef<ir::Stmt *> After = {});
  void control(ir::Stmt *S, ir::Block &Out);
  void maskedIf(ir::Stmt *S, ir::Block &Out);
  void maskedSwitch(ir::Stmt *S, ir::Block &Out);
  void maskedLoop(ir::Stmt *S, ir::Block &Out);
  void plainLoop(ir::Stmt *S, ir::Block &Out);
  void start(ir::Stmt *Loop, ir::Block &Out);
  void step(ir::Stmt *Loop, bool MayIdle);
  void arm(const ir::Block &Body, Scope Own, ir::Block &Out);
  void marker(ir::Stmt *S, ir::Block &Out);
  void tail(size_t Start, ir::Block &Out);
  void noteFollowedCalls();
  bool isFinal(const ir::Stmt *S) const {
    return S == Last && !Later.Followed.contains(&F);
  }
  ir::Expr *anyoneIn(const Scope &Where, bool OfBlock, ir::Block &Out);

  // Flags and guards, in MaskGuards.cpp.
  ir::Var *active() const;
  ir::Expr *flag(bool MayIdle);
  ir::Var *newFlag(llvm::StringRef Name, ir::Expr *Value, ir::Block &Out);
  size_t scopeLeftBy(const ir::Stmt *Jump) const;
  void prepareForJumps(const ir::Block &Body, ir::Block &Out);
  void retire(ir::Block &Body, bool CanBreak);
  void lowerFlags(const ir::Stmt *Jump, ir::Block &Out);
  void unguarded(ir::Stmt *S, ir::Block &Out);
  void guard(ir::Block &Run, const LastUses &Uses, size_t Next, ir::Block &Out);
  ir::Expr *meet(ir::Expr *E, bool MayIdle, ir::Block &Out,
                 bool InPlace = false);
  bool mayRejoin() const;
  void passFlag(ir::Expr *Call, bool MayIdle);
  void checkMask(const ir::Expr *Call, bool MayIdle, ir::Block &Out);

  ir::Builder B;
  MaskPlan &Plan;
  const SyncMap &Sync;
  Sequels &Later;
  ir::Function &F;
  const VarSet Escaped;

  std::vector<Scope> Scopes;
  /// The function's last statement with a sync point.
  const ir::Stmt *Last = nullptr;
  ir::Var *Result = nullptr;
  bool HasFlags = false;
  /// By variable: the loop that declares it. Threads that left have no use for
  /// it.
  llvm::DenseMap<const ir::Var *, const ir::Stmt *> CountedLoops;
  /// By label: true in the threads that are on their way there.
  llvm::DenseMap<const ir::Stmt *, ir::Var *> Jumped;
  /// By case: whether a thread enters its switch there.
  llvm::DenseMap<const ir::Stmt *, ir::Expr *> Enters;
};

} // namespace cuclid

#endif
