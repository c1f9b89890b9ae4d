// Where threads may part ways, and what that does to variables.
//
//   if (threadIdx.x < n)                  // varies
//     for (int k = 0; k < 4; k++)         // k is the same for the block
//       sum += k;                         // sum varies: not all threads add
//
// A variable has one answer for its whole life. It takes on the variation of
// each value stored in it, and of the control flow between its declaration and
// the store. What is known of values is up to Uniformity and Shapes.
#ifndef CUCLID_ANALYSIS_DIVERGENCE_H
#define CUCLID_ANALYSIS_DIVERGENCE_H

#include "Analysis/Locals.h"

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

class Divergence {
public:
  explicit Divergence(llvm::ArrayRef<ir::Function *> Functions)
      : Functions(Functions) {}
  virtual ~Divergence() = default;

  /// Brings the answers up to date.
  void solve();

  /// For a branch or loop, how the threads that reach it may part ways there.
  /// For a jump, how those that take it may part from those still on their way
  /// to its target.
  Variation of(const ir::Stmt *S) const { return Facts.lookup(S); }
  virtual Variation of(const ir::Expr *E) = 0;

  /// The loop, switch or label that \p Jump goes to; null for a return.
  const ir::Stmt *targetOf(const ir::Stmt *Jump) const {
    return Targets.lookup(Jump);
  }

  /// Widens the answer for a variable or statement. Returns whether it changed.
  bool widen(const void *Node, const Variation &V);

protected:
  virtual void visitStatements(const ir::Block &Body);
  virtual void noteStart(const ir::Var *V, const ir::Expr *Value) = 0;
  virtual void noteStore(const ir::Var *V, const ir::Expr *Store) = 0;
  virtual void noteCall(const ir::Expr *) {}

  void visit(const ir::Stmt *S);
  /// How the threads that have \p V may differ in reaching the code in hand.
  Variation skipsSinceStartOf(const ir::Var *V) const {
    return skipsFrom(DeclaredAt.lookup(V));
  }
  Variation unknown(llvm::StringRef Cause) const {
    return {Level::Unknown, Cause, Here};
  }

  std::vector<ir::Function *> Functions;
  /// By variable, statement or frame; and by function, for its result.
  llvm::DenseMap<const void *, Variation> Facts;
  bool Changed = false;
  Loc Here;

private:
  /// A stretch of code that some threads may be skipping.
  struct Frame {
    const void *Key;
    Variation Skips;
    const ir::Stmt *Breakable = nullptr;
    const ir::Block *Labels = nullptr;
  };

  void visit(const ir::Block &Body);
  void visitLoop(const ir::Stmt *S);
  void visitJump(const ir::Stmt *S);
  void visitStores(const ir::Expr *E);
  Variation skipsFrom(size_t Depth) const;

  llvm::DenseMap<const ir::Stmt *, const ir::Stmt *> Targets;
  const ir::Function *Current = nullptr;
  std::vector<Frame> Frames;
  llvm::DenseMap<const ir::Var *, size_t> DeclaredAt;
};

bool isJump(const ir::Stmt *S);

/// The label of \p Body itself that \p Goto names, or null.
const ir::Stmt *findLabel(const ir::Block &Body, const ir::Stmt *Goto);

} // namespace cuclid

#endif
