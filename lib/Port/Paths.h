// Paths as text: absolute ones, or ones that start at the top of the tree.
#ifndef CUCLID_PORT_PATHS_H
#define CUCLID_PORT_PATHS_H

#include "Driver/Files.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuclid {

/// Is \p Path the \p Folder, or somewhere below it?
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The deepest folder that holds all of \p Folders, which are absolute.
std::string commonFolder(llvm::ArrayRef<std::string> Folders);

/// The way from \p Folder to \p Path, with ".." where it takes them.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// \p Name in \p Folder, without "." or "..".
std::string normalPath(llvm::StringRef Folder, llvm::StringRef Name);

/// An absolute folder with its links followed, as far as it exists.
std::string realFolder(llvm::StringRef Path);

/// A file in its real folder. The file itself may still be a link, since what
/// it includes is sought beside the link.
std::string realFile(llvm::StringRef Path);

/// Is it among the files that any machine gets from its package manager?
bool isInstalled(llvm::StringRef Path);

/// The files below \p Folder, relative to it and sorted. Passes over hidden
/// names, and the folders that \p Enters refuses.
Strings listFiles(llvm::StringRef Folder,
                  llvm::function_ref<bool(llvm::StringRef)> Enters = nullptr);

/// Splits a flag such as -I/folder; the folder is empty for any other flag.
std::pair<llvm::StringRef, llvm::StringRef>
splitSearchFlag(llvm::StringRef Flag);

} // namespace cuclid

#endif
