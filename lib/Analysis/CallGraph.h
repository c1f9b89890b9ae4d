#ifndef CUCLID_ANALYSIS_CALLGRAPH_H
#define CUCLID_ANALYSIS_CALLGRAPH_H

#include "IR/Walk.h"
#include "llvm/ADT/DenseSet.h"

namespace cuclid {

/// The distinct functions that \p F calls directly, in order of appearance.
std::vector<ir::Function *> callees(const ir::Function *F);

/// \p Roots and all that they reach, each after its callees, cycles aside.
std::vector<ir::Function *> calleesFirst(llvm::ArrayRef<ir::Function *> Roots);

/// The groups of functions that call themselves or each other.
std::vector<std::vector<ir::Function *>> cycles(const ir::Module &M);

std::vector<ir::Function *> kernels(const ir::Module &M);

/// The functions that hold an expression that \p Test accepts, or that call one
/// that does. Needs recursion removed.
llvm::DenseSet<const ir::Function *> functionsReaching(const ir::Module &M,
                                                       ir::ExprTest Test);
/// The same, among \p Roots and what they reach.
llvm::DenseSet<const ir::Function *>
functionsReaching(llvm::ArrayRef<ir::Function *> Roots, ir::ExprTest Test);

/// Lists only the functions that kernels reach, each after its callees.
void removeUnreachable(ir::Module &M);

} // namespace cuclid

#endif
