// The loops in which one work-item runs the threads of a block, and the arrays
// that carry the threads' variables from one loop to the next.
#ifndef CUCLID_TRANSFORM_WARPS_THREADLOOPS_H
#define CUCLID_TRANSFORM_WARPS_THREADLOOPS_H

#include "Transform/Warps/Splitter.h"
#include "llvm/ADT/MapVector.h"

namespace cuclid {

class ThreadLoops {
public:
  ThreadLoops(ir::Module &M, const ir::Function &Kernel,
              const Escapes &Escaping);

  /// Runs \p Body for each thread: of the block, or of the warp being run.
  /// \p Scope is for the variables that it declares.
  ir::Stmt *overThreads(const ir::Block &Body, Reach Scope, bool OfWarp);
  /// Runs the result of \p MakeBody for each warp.
  ir::Stmt *overWarps(llvm::function_ref<ir::Block()> MakeBody);

  ir::Expr *threads() { return field(WholeRows, Limit); }
  // In a loop over threads.
  ir::Expr *rank() { return B.ref(Rank); }
  ir::Expr *lane() { return B.ref(Lane); }
  // In a loop over warps.
  ir::Expr *warpNumber();
  ir::Expr *existingLanes();

  /// Completes the loops, and declares at the start of \p Body what they need.
  void finish(ir::Block &Body);

private:
  struct Loop {
    ir::Stmt *Statement; ///< Holds just the body, until it is completed.
    unsigned Warps;      ///< The number of the loop over warps around it, or 0.
  };
  struct Usage {
    ir::Stmt *Decl = nullptr;
    size_t Home = 0; ///< The loop that declares it.
    Reach Needs = Reach::ThisLoop;
  };
  enum RowField : uint8_t { Begin, End, Limit, Origin, Y, Z, Width };

  ir::Expr *field(ir::Var *Rows, RowField Which);
  bool isFormula(const ir::Expr *Value) const;
  void findHomes(ir::Block &Declarations);
  void recompute(const ir::Var *V, VarSet &Done, ir::Block &Out);
  bool locate(ir::Block &Body, ir::Var *Row, bool InWarp);
  void complete(const Loop &L);

  ir::Builder B;
  const unsigned MaxThreads;
  const VarSet Escaped, Stored;
  const ir::Type *RowsType;
  ir::Var *Rank, *Lane, *WholeRows, *WarpRows;
  std::array<ir::Var *, 3> Index;

  std::vector<Loop> Loops;
  unsigned WarpLoops = 0;
  llvm::MapVector<const ir::Var *, Usage> Variables;
  /// Variables that are cheaper to work out again in each loop than to keep.
  llvm::DenseMap<const ir::Var *, const ir::Expr *> Formulas;
  llvm::DenseMap<const ir::Var *, ir::Var *> Arrays;
};

} // namespace cuclid

#endif
