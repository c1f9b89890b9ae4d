// Steps that several of the passes over sync points take.
#ifndef CUCLID_TRANSFORM_WARPS_REWRITING_H
#define CUCLID_TRANSFORM_WARPS_REWRITING_H

#include "Analysis/Locals.h"
#include "Analysis/SyncPoints.h"
#include <map>

namespace cuclid {

/// The operands of a sync point, by role. Those that it lacks are null.
struct SyncOperands {
  /// \p First is where they start: the masked form puts a flag before them.
  SyncOperands(const ir::Expr *Site, unsigned First);

  /// Moves the mask and the others to variables, unless they can as well be
  /// evaluated after the threads have met.
  void pin(ir::Builder &B, ir::Block &Out);
  bool isShuffle() const {
    return Row.Id >= SyncId::Shuffle && Row.Id <= SyncId::ShuffleXor;
  }
  /// Does the result depend on which lane asks?
  bool needsLane() const {
    return isShuffle() || Row.Id == SyncId::MatchAny ||
           Row.Id == SyncId::MatchAll;
  }
  /// The name of its helper, less any suffix.
  llvm::StringRef stem() const {
    llvm::StringRef Name = Row.Name;
    Name.consume_back("_sync");
    return Name;
  }
  /// The result of the sync point, given the cuclid_meeting that it led to.
  ir::Expr *result(ir::Builder &B, ir::Expr *Meeting) const;

  const SyncPoint &Row;
  const ir::Type *ResultType;
  ir::Expr *Mask = nullptr;
  ir::Expr *Payload = nullptr;
  std::vector<ir::Expr *> Others;
};

/// A 32-bit value as the uint that helpers move, and back.
ir::Expr *toBits(ir::Builder &B, ir::Expr *Value);
ir::Expr *fromBits(ir::Builder &B, ir::Expr *Bits, const ir::Type *Ty);
/// Makes a sync point that moves a float move its bits. Returns the new call.
ir::Expr *moveAsBits(ir::Builder &B, ir::Expr *Site, unsigned FirstOperand);

/// A uint that our helpers or OpenCL define under \p Name.
ir::Expr *namedNumber(ir::Builder &B, llvm::StringRef Name);
/// OpenCL's barrier, for local memory and optionally for global.
ir::Expr *openCLBarrier(ir::Builder &B, bool OrdersGlobal = true);
/// The message for a mask at `B.Where` that cannot be satisfied.
ir::Expr *maskMessage(ir::Builder &B);
ir::Expr *logAddress(ir::Builder &B);
const ir::Type *privatePointer(ir::Module &M, const ir::Type *Target);

/// Gives each call in \p F that \p IsWanted a statement of its own, and puts
/// the body of its function, if it has one, in its place; and so on within
/// that. A call that \p Stays only gets variables of its own for its arguments.
void inlineCalls(ir::Module &M, ir::Function &F, ir::ExprTest IsWanted,
                 ir::ExprTest Stays = nullptr);
/// Afterwards no parameter of \p F changes or has its address kept.
void copyChangedParameters(ir::Module &M, ir::Function &F,
                           const Escapes &Escaping);
/// Both of those, for the sync points and the functions that reach one.
void inlineSyncCalls(ir::Module &M, ir::Function &F, const SyncMap &Sync,
                     const Escapes &Escaping, ir::ExprTest Stays = nullptr);
/// A copy of \p Kernel with its sync points inlined.
ir::Function &flatten(ir::Module &M, const ir::Function &Kernel,
                      const SyncMap &Sync, const Escapes &Escaping);

/// Moves the body of \p Kernel to a new function with the same parameters, and
/// returns a call of it for the kernel to make.
ir::Expr *outlineBody(ir::Builder &B, ir::Function &Kernel,
                      llvm::StringRef Suffix, ir::Inlining Inline);

/// Puts its block in place of each statement that \p Replacements lists.
void replaceStatements(
    ir::Block &Body, const std::map<const ir::Stmt *, ir::Block> &Replacements);

/// Gives variables of \p Body another home. \p HomeOf makes a place for those,
/// and returns null for any other.
void rehome(ir::Builder &B, ir::Block &Body,
            llvm::function_ref<ir::Expr *(const ir::Var *)> HomeOf);

/// Makes \p Roots, and all that they call, take threadIdx and its like as
/// parameters, from each of their callers.
void passGeometry(ir::Module &M, llvm::ArrayRef<ir::Function *> Roots);

} // namespace cuclid

#endif
