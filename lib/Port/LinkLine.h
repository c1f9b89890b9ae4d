#ifndef CUCLID_PORT_LINKLINE_H
#define CUCLID_PORT_LINKLINE_H

#include "Port/Project.h"

namespace cuclid {

/// What a tree links where its project has --missing=abort.
constexpr llvm::StringLiteral MissingLibrary = "cuclid_missing";

/// What a ported tree needs of the words of a link command, in order:
/// libraries, by flag or by absolute path, and the flags that change what is
/// linked. The tree's own build decides on sonames and run paths.
std::vector<BuildTarget::Link> readLinkLine(llvm::ArrayRef<std::string> Words,
                                            llvm::StringRef Directory);

/// Does the link need this flag of the compiler's too?
bool affectsLink(llvm::StringRef Flag);

/// "z" for "/lib/libz.so.1"; empty for what is not named like a library.
llvm::StringRef libraryName(llvm::StringRef Path);

} // namespace cuclid

#endif
