#ifndef CUCLID_IDE_SERVER_H
#define CUCLID_IDE_SERVER_H

#include "Driver/Toolkit.h"

namespace cuclid {

/// Speaks the Language Server Protocol on stdin and stdout until the editor
/// says to exit. \p Build names the compilation database, and may be empty.
llvm::Error serveEditor(const Toolkit &Kit, std::string Build);

} // namespace cuclid

#endif
