#ifndef CUCLID_DRIVER_FILES_H
#define CUCLID_DRIVER_FILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuclid {

using Strings = std::vector<std::string>;

/// \p Name inside \p Folder, unless it is absolute.
std::string joinPath(llvm::StringRef Folder, const llvm::Twine &Name);

/// \p Name as seen from the absolute \p Folder, without "." or "..". Links
/// stay as they are spelt, unless a ".." leads out of one.
std::string resolvePath(llvm::StringRef Folder, llvm::StringRef Name);

/// The same, as seen from the working folder.
std::string absolutePath(llvm::StringRef Name);

llvm::Expected<std::string> readFile(const llvm::Twine &Path);

/// Replaces the file in one step. "-" is stdout.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

/// The same, with what \p Write prints. If that or the disk fails, the file
/// stays as it was.
llvm::Error
streamFile(llvm::StringRef Path,
           llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

/// Makes \p Path and any missing parents.
llvm::Error makeFolder(llvm::StringRef Path);

/// The names in \p Folder, sorted; none if it cannot be read.
Strings listFolder(llvm::StringRef Folder);

/// 32 hexadecimal digits that stand for \p Bytes.
std::string digest(llvm::StringRef Bytes);

/// The digest of a file's contents; empty if it cannot be read.
std::string digestFile(const llvm::Twine &Path);

/// Stands for a file's size and date; empty if there is no such file.
std::string versionOfFile(const llvm::Twine &Path);

/// Has any of \p Files been written to, or removed, since \p Start?
bool changedSince(llvm::sys::TimePoint<> Start, const Strings &Files);

/// Removes what a process left behind that was killed while it wrote \p Path.
void removeDrafts(llvm::StringRef Path);

} // namespace cuclid

#endif
