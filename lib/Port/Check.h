// Finds out how much of a project will port, by porting each file in memory.
#ifndef CUCLID_PORT_CHECK_H
#define CUCLID_PORT_CHECK_H

#include "Driver/Toolkit.h"
#include "Project/Database.h"
#include "Project/Facts.h"

namespace cuclid {

/// Gives \p Use the facts of each unit, in the same order however many \p Jobs
/// run; a unit's warnings may come apart from the rest. A database does not say
/// what is linked with what, so under -rdc a file is linked with the nearest
/// files that define what it uses.
llvm::Error checkUnits(const Toolkit &Kit, llvm::ArrayRef<SourceUnit> Units,
                       unsigned Jobs,
                       llvm::function_ref<void(const FileFacts &)> Use);

} // namespace cuclid

#endif
