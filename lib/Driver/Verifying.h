// The build's part in --verify and --kernels.
#ifndef CUCLID_DRIVER_VERIFYING_H
#define CUCLID_DRIVER_VERIFYING_H

#include "Driver/Job.h"
#include "Host/Host.h"

namespace cuclid {

/// Builds the reference from \p Bitcodes as a shared library, and adds it to
/// \p Code as data, with what registers it. So the object links as any other.
/// Files that were built without --verify have empty bitcode.
llvm::Error attachReference(Job &J, Strings Bitcodes, HostCode &Code);

/// For --kernels: the path, less `.cl`, of the kernels of \p Source in the
/// folder; or of the device link's, if that is empty. Empty without the option.
llvm::Expected<std::string> findKernels(const Options &Opts,
                                        llvm::StringRef Source);

/// The files that these options make an object depend on.
Strings verifyingDependencies(const Job &J);

} // namespace cuclid

#endif
