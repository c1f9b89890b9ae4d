#ifndef CUCLID_TRANSFORM_ISOLATE_H
#define CUCLID_TRANSFORM_ISOLATE_H

#include "IR/Walk.h"

namespace cuclid {

/// Gives each call that \p IsWanted accepts a statement of its own, as
/// `f(x);` or `T v = f(x);`, keeping the order and conditions of evaluation.
///
///   y = a && f(x);         bool both = a;
///                    =>    if (both) { int r = f(x); both = r; }
///                          y = both;
///
/// A loop with one in its condition or step tests or steps in its body instead.
/// No call is ever copied.
void isolateCalls(ir::Module &M, ir::Function &F, ir::ExprTest IsWanted);

/// The same for any expressions, when the caller has worked out which must
/// move: nothing else does. An ExprKind::Statements is replaced by its
/// statements.
void isolateExactly(ir::Module &M, ir::Function &F, ir::ExprTest IsWanted);

} // namespace cuclid

#endif
