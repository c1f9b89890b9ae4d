#ifndef CUCLID_PORT_CMAKEMODEL_H
#define CUCLID_PORT_CMAKEMODEL_H

#include "Port/Project.h"

namespace cuclid {

/// Asks CMake's file API for the targets of the build \p Folder, and adds its
/// configurations, with the \p Units of its database, to \p Whole. Returns the
/// top source folder.
llvm::Expected<std::string> readCMakeModel(const std::string &Folder,
                                           llvm::ArrayRef<SourceUnit> Units,
                                           Project &Whole);

} // namespace cuclid

#endif
