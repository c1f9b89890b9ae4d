// Which values are the same for all the threads that compute them.
//
//   if (threadIdx.x < n)                  // varies
//     for (int k = 0; k < 4; k++)         // k is the same for the block
//       sum += k;                         // sum varies: not all threads add
//
// A variable has one answer for its whole life. It takes on the variation of
// each value stored in it, and of the control flow between its declaration and
// the store.
#ifndef CUCLID_ANALYSIS_UNIFORMITY_H
#define CUCLID_ANALYSIS_UNIFORMITY_H

#include "Analysis/Locals.h"
#include "Analysis/SyncPoints.h"
#include <map>

namespace cuclid {

/// Only Block holds for every launch. The levels after it take `blockDim.x` to
/// be a multiple of the warp's size, so nothing may rest on them unchecked.
enum class Level : uint8_t {
  Block,
  Warp,
  Ramp,    ///< A multiple of its size for the warp, plus the lane's number.
  Lane,    ///< Some other function of the lane's number.
  Unknown, ///< It depends on data, and may differ anywhere.
};

struct Variation {
  Level Differs = Level::Block;
  /// What it was traced to, to follow "depends on"; and where that is.
  llvm::StringRef Cause;
  Loc Where;

  explicit operator bool() const { return Differs != Level::Block; }
  /// The wider of the two.
  Variation operator|(const Variation &Other) const {
    return Other.Differs > Differs ? Other : *this;
  }
  /// For a value that is computed from this one in no way that we follow.
  Variation scrambled() const {
    return {Differs == Level::Ramp ? Level::Lane : Differs, Cause, Where};
  }
};

/// What to make of threads reading one address that the kernel may also write.
enum class Races : uint8_t { Feared, Ignored };

/// The lanes that Level::Warp speaks of.
struct Grouping {
  unsigned Width = WarpSize; ///< Less for tiles.
  /// If not, the answers hold whatever the shape of the block.
  bool TrustsRows = true;
  /// A variable that is known to be the same for them.
  const ir::Var *Shared = nullptr;

  auto operator<=>(const Grouping &) const = default;
};

class Uniformity {
public:
  /// Lists callers before callees in \p Functions. The parameters of one that
  /// is called take on the variation of all their arguments.
  Uniformity(llvm::ArrayRef<ir::Function *> Functions, const Escapes &Escaping,
             Races Policy, Grouping Lanes = {});

  /// Brings the answers up to date.
  void solve();

  Variation of(const ir::Var *V) const { return Facts.lookup(V); }
  /// For a branch or loop, how the threads that reach it may part ways there.
  /// For a jump, how those that take it may part from those still on their way
  /// to its target.
  Variation of(const ir::Stmt *S) const { return Facts.lookup(S); }
  Variation of(const ir::Expr *E);

  /// The loop, switch or label that \p Jump goes to; null for a return.
  const ir::Stmt *targetOf(const ir::Stmt *Jump) const {
    return Targets.lookup(Jump);
  }

  /// Widens the answer for a variable or statement. Returns whether it changed.
  bool widen(const void *Node, const Variation &V);

private:
  /// A stretch of code that some threads may be skipping.
  struct Frame {
    const void *Key;
    Variation Skips;
    const ir::Stmt *Breakable = nullptr;
    const ir::Block *Labels = nullptr;
  };
  using Results =
      std::map<std::pair<const ir::Function *, std::vector<Level>>, Variation>;

  void visit(const ir::Block &Body);
  void visit(const ir::Stmt *S);
  void visitLoop(const ir::Stmt *S);
  void visitJump(const ir::Stmt *S);
  void visitStores(const ir::Expr *E);
  Variation skipsFrom(size_t Depth) const;

  Variation ofOperands(const ir::Expr *E);
  Variation ofAddress(const ir::Expr *Place);
  Variation ofLoad(const ir::Expr *Place);
  bool isWholeWarps(const ir::Expr *E) const;
  void noteStore(const ir::Var *V, const ir::Expr *Value);
  Variation ofOperator(const ir::Expr *E);
  Variation ofBuiltin(const ir::Expr *E);
  Variation ofCall(const ir::Expr *E);
  Variation unknown(llvm::StringRef Cause) const {
    return {Level::Unknown, Cause, Here};
  }

  std::vector<ir::Function *> Functions;
  const Escapes &Escaping;
  Races Policy;
  Grouping Lanes;
  /// Pointer parameters of kernels that are only ever read through.
  VarSet Inputs;
  std::shared_ptr<Results> KnownResults = std::make_shared<Results>();

  /// By variable, statement or frame; and by function, for its result.
  llvm::DenseMap<const void *, Variation> Facts;
  llvm::DenseMap<const ir::Stmt *, const ir::Stmt *> Targets;
  /// Variables that may hold other than a multiple of the width.
  VarSet Ragged;
  bool Changed = false;

  // The state of a visit.
  const ir::Function *Current = nullptr;
  std::vector<Frame> Frames;
  llvm::DenseMap<const ir::Var *, size_t> DeclaredAt;
  /// Variables that, for now, hold one value for the warp, as after
  /// `job = __shfl_sync(FULL, job, 0)`. Null where that has ended.
  std::vector<const ir::Var *> Broadcasts;
  Loc Here;
};

bool isJump(const ir::Stmt *S);

/// The label of \p Body itself that \p Goto names, or null.
const ir::Stmt *findLabel(const ir::Block &Body, const ir::Stmt *Goto);

} // namespace cuclid

#endif
