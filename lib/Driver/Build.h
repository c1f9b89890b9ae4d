#ifndef CUCLID_DRIVER_BUILD_H
#define CUCLID_DRIVER_BUILD_H

#include "Driver/Toolkit.h"

namespace cuclid {

/// Takes the steps that an nvcc command line asks for; -run stops at the link.
/// Under -MD, returns the files that the result depends on.
llvm::Expected<Strings> build(const Toolkit &Kit, const Options &Opts);

/// The one file that linking or archiving makes.
std::string linkOutput(const Options &Opts);

} // namespace cuclid

#endif
