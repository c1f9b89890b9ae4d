#ifndef CUCLID_LOWER_FLATTEN_H
#define CUCLID_LOWER_FLATTEN_H

#include "IR/Module.h"

namespace cuclid {

/// The last step of lowering: moves the statements out of expressions, and
/// gives C++'s order to the operands that C leaves unordered.
///
///   cells[note(1)] = note(2);    =>   int result = note(2);
///                                     cells[note(1)] = result;
///
/// An operand gets a variable only if it and a later one really touch the same
/// thing, which is worked out from what each function reads and writes.
void flattenExpressions(ir::Module &M);

} // namespace cuclid

#endif
