#ifndef CUCLID_ANALYSIS_LIVENESS_H
#define CUCLID_ANALYSIS_LIVENESS_H

#include "Analysis/Locals.h"

namespace cuclid {

/// The variables declared in \p Body whose values may be needed on both sides
/// of one of the \p Marks, in the order of their declarations.
///
/// A variable lives from its first mention to its last, or to the end of its
/// scope if it has \p Escaped; and throughout any loop that this touches,
/// unless each round declares it anew.
std::vector<const ir::Var *>
liveAcross(const ir::Block &Body, const llvm::DenseSet<const ir::Stmt *> &Marks,
           const VarSet &Escaped);

} // namespace cuclid

#endif
