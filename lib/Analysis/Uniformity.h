// Which values are the same for all the threads of a block, or of a warp, that
// compute them.
#ifndef CUCLID_ANALYSIS_UNIFORMITY_H
#define CUCLID_ANALYSIS_UNIFORMITY_H

#include "Analysis/Divergence.h"
#include "Analysis/SyncPoints.h"
#include <map>

namespace cuclid {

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

class Uniformity : public Divergence {
public:
  /// Lists callers before callees in \p Functions. The parameters of one that
  /// is called take on the variation of all their arguments.
  Uniformity(llvm::ArrayRef<ir::Function *> Functions, const Escapes &Escaping,
             Races Policy, Grouping Lanes = {});

  using Divergence::of;
  Variation of(const ir::Var *V) const { return Facts.lookup(V); }
  Variation of(const ir::Expr *E) override;

private:
  using Results =
      std::map<std::pair<const ir::Function *, std::vector<Level>>, Variation>;

  void visitStatements(const ir::Block &Body) override;
  void noteStart(const ir::Var *V, const ir::Expr *Value) override;
  void noteStore(const ir::Var *V, const ir::Expr *Store) override;
  void noteCall(const ir::Expr *Call) override;
  void noteRaggedness(const ir::Var *V, const ir::Expr *Value);

  Variation ofOperands(const ir::Expr *E);
  Variation ofAddress(const ir::Expr *Place);
  Variation ofLoad(const ir::Expr *Place);
  bool isWholeWarps(const ir::Expr *E) const;
  Variation ofOperator(const ir::Expr *E);
  Variation ofBuiltin(const ir::Expr *E);
  Variation ofCall(const ir::Expr *E);

  const Escapes &Escaping;
  Races Policy;
  Grouping Lanes;
  /// Pointer parameters of kernels that are only ever read through.
  VarSet Inputs;
  std::shared_ptr<Results> KnownResults = std::make_shared<Results>();
  /// Variables that may hold other than a multiple of the width.
  VarSet Ragged;
  /// Variables that, for now, hold one value for the warp, as after
  /// `job = __shfl_sync(FULL, job, 0)`. Null where that has ended.
  std::vector<const ir::Var *> Broadcasts;
};

} // namespace cuclid

#endif
