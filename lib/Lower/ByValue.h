#ifndef CUCLID_LOWER_BYVALUE_H
#define CUCLID_LOWER_BYVALUE_H

#include "IR/Module.h"
#include "llvm/ADT/DenseSet.h"

namespace cuclid {

/// A small `const` reference, or `this`, becomes a value wherever nobody could
/// tell. Callers then need no temporary, and the function no clone per space.
///
///   float3 tmp = scale(&a, 2);    =>   sum = add(scale(a, 2), b);
///   sum = add(&tmp, &b);
///
/// Runs while temporaries are still inside their expressions. The host or
/// other files call the \p Entries, so those stay as they are.
void passByValue(ir::Module &M,
                 const llvm::DenseSet<const ir::Function *> &Entries);

} // namespace cuclid

#endif
