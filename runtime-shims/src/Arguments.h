// From a launch's arguments, and what the runtime supplies, to a kernel's.
#ifndef CUCLID_RUNTIME_ARGUMENTS_H
#define CUCLID_RUNTIME_ARGUMENTS_H

#include "Registry.h"
#include "Work.h"

namespace cuclid {

class Visit;

/// What was made to pass them. It must last until the launch is enqueued.
using PassedArguments = std::vector<Owned<cl_mem>>;

/// The address that a Pointer or Variable stands for. Null for other kinds.
const void *pointerOf(const Arg &Which, const Launch &Item,
                      LoadedKernel &Loaded, Device &On);

/// For the next command of \p In, whose queue this is. \p Managed may be null.
PassedArguments passArguments(Stream &In, cl_command_queue Queue,
                              const Launch &Item, LoadedKernel &Loaded,
                              const Variant &As, cl_kernel Handle,
                              cl_uint Halvings, const Visit *Managed);

} // namespace cuclid

#endif
