// From a launch's arguments, and what the runtime supplies, to a kernel's.
#ifndef CUCLID_RUNTIME_ARGUMENTS_H
#define CUCLID_RUNTIME_ARGUMENTS_H

#include "Registry.h"
#include "Work.h"

namespace cuclid {

/// Returns the memory that was made for them, which the driver will not keep.
std::vector<std::shared_ptr<Allocation>>
passArguments(const Launch &Item, LoadedKernel &Loaded, const Variant &As,
              cl_kernel Handle, cl_uint Halvings);

} // namespace cuclid

#endif
