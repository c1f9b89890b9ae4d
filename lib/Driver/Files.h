#ifndef CUCLID_DRIVER_FILES_H
#define CUCLID_DRIVER_FILES_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuclid {

using Strings = std::vector<std::string>;

/// \p Name inside \p Folder, unless it is absolute.
std::string joinPath(llvm::StringRef Folder, const llvm::Twine &Name);

llvm::Expected<std::string> readFile(const llvm::Twine &Path);

/// Replaces the file in one step. "-" is stdout.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

/// Makes \p Path and any missing parents.
llvm::Error makeFolder(llvm::StringRef Path);

/// The names in \p Folder, sorted; none if it cannot be read.
Strings listFolder(llvm::StringRef Folder);

/// 32 hexadecimal digits that stand for \p Bytes.
std::string digest(llvm::StringRef Bytes);

/// The digest of a file's contents; empty if it cannot be read.
std::string digestFile(const llvm::Twine &Path);

} // namespace cuclid

#endif
