// From a launch's arguments, and what the runtime supplies, to a kernel's.
#ifndef CUCLID_RUNTIME_ARGUMENTS_H
#define CUCLID_RUNTIME_ARGUMENTS_H

#include "Registry.h"
#include "Work.h"

namespace cuclid {

class Visit;

/// What was made to pass them. It must last until the launch is enqueued.
struct PassedArguments {
  /// The driver does not keep these even then.
  std::vector<std::shared_ptr<Allocation>> Copies;
  std::vector<Owned<cl_mem>> SubBuffers;
};

/// The address that a Pointer or Variable stands for. Null for other kinds.
const void *pointerOf(const Arg &Which, const Launch &Item,
                      LoadedKernel &Loaded, Device &On);

/// \p Managed may be null.
PassedArguments passArguments(const Launch &Item, LoadedKernel &Loaded,
                              const Variant &As, cl_kernel Handle,
                              cl_uint Halvings, const Visit *Managed);

} // namespace cuclid

#endif
