#ifndef CUCLID_PORT_CMAKETESTS_H
#define CUCLID_PORT_CMAKETESTS_H

#include "Port/Project.h"

namespace cuclid {

/// The tests of a CMake build folder, from the scripts that it has for CTest.
/// CTest's own listing would lack the commands of programs that are not built.
std::vector<BuildTest> readCMakeTests(llvm::StringRef Folder);

} // namespace cuclid

#endif
