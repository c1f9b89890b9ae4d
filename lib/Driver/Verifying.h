// The build's part in --verify.
#ifndef CUCLID_DRIVER_VERIFYING_H
#define CUCLID_DRIVER_VERIFYING_H

#include "Driver/Job.h"
#include "Host/Host.h"

namespace cuclid {

/// Builds the reference from \p Bitcodes as a shared library, and adds it to
/// \p Code as data, with what registers it. So the object links as any other.
/// Files that were built without --verify have empty bitcode.
llvm::Error attachReference(Job &J, Strings Bitcodes, HostCode &Code);

} // namespace cuclid

#endif
