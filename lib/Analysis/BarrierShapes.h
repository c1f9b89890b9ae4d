// PoCL runs a work-group by cutting its kernel into loops at the barriers. Some
// arrangements of barriers make it miscompile, crash, or compile for minutes.
#ifndef CUCLID_ANALYSIS_BARRIERSHAPES_H
#define CUCLID_ANALYSIS_BARRIERSHAPES_H

#include "IR/Module.h"

namespace cuclid {

/// The kernels of \p M, which is in the masked form, that PoCL cannot be
/// trusted with. The resumable form has one loop and three barriers, and is
/// safe.
std::vector<ir::Function *> kernelsWithIntricateBarriers(const ir::Module &M);

} // namespace cuclid

#endif
