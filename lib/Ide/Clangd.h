#ifndef CUCLID_IDE_CLANGD_H
#define CUCLID_IDE_CLANGD_H

#include "Driver/Toolkit.h"

namespace cuclid {

/// Writes \p Folder/compile_commands.json: the commands of \p Builds, reworded
/// so that clangd reads CUDA with our headers. A command that cannot be used is
/// a warning. Returns how many it wrote.
llvm::Expected<size_t> writeClangdDatabase(const Toolkit &Kit,
                                           llvm::ArrayRef<std::string> Builds,
                                           llvm::StringRef Folder);

} // namespace cuclid

#endif
