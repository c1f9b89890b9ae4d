// --missing=abort: stand-ins for the CUDA functions that Cuclid lacks.
#ifndef CUCLID_DRIVER_MISSING_H
#define CUCLID_DRIVER_MISSING_H

#include "Driver/Job.h"

namespace cuclid {

/// In one object, a name like `cudaSetUp` may be the program's own function.
enum class Callers : uint8_t { OneObject, WholeProgram };

/// Lists the CUDA functions that \p LinkerMessages call undefined, and adds to
/// \p Objects one in which each of them aborts by name.
llvm::Error defineMissing(Job &J, llvm::StringRef LinkerMessages, Callers Known,
                          Strings &Objects);

} // namespace cuclid

#endif
