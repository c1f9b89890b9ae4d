// The programs that `cuclid run` built, in $XDG_CACHE_HOME/cuclid/programs.
//
// The command line names a list of the files that its last build read, and the
// present contents of those files name the program. Entries never change and
// appear in one step, so processes share the cache without a lock.
#ifndef CUCLID_DRIVER_PROGRAMCACHE_H
#define CUCLID_DRIVER_PROGRAMCACHE_H

#include "Driver/Toolkit.h"

namespace cuclid {

/// The path of the program that the nvcc arguments \p Args make, which is built
/// now unless nothing has changed since last time. \p Opts is their meaning.
llvm::Expected<std::string>
buildCached(const Toolkit &Kit, llvm::ArrayRef<std::string> Args, Options Opts);

} // namespace cuclid

#endif
