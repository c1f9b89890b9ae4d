#ifndef CUCLID_PORT_ASSEMBLY_H
#define CUCLID_PORT_ASSEMBLY_H

#include "Port/HostFiles.h"
#include "Port/Jobs.h"

namespace cuclid {

/// Adds the sources, headers and kernels of all the jobs that have not failed,
/// and notes their names in the jobs.
llvm::Error assemble(Tree &Into, PortJobs &Jobs, const UnitCache &Cache,
                     const Layout &Places, HostFiles &Headers);

} // namespace cuclid

#endif
