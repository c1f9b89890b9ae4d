// Which files a tree has copies of.
#ifndef CUCLID_PORT_CARRIED_H
#define CUCLID_PORT_CARRIED_H

#include "Port/Tree.h"
#include "Port/Unit.h"

namespace cuclid {

/// Leaves in \p Unit only what it knows of the project's own files, and of the
/// installed libraries that hold CUDA. \p Folders are those that it searched.
void keepWhatIsCarried(PortedUnit &Unit, const Layout &Places,
                       llvm::ArrayRef<std::string> Folders, const Toolkit &Kit);

bool isInCarriedLibrary(const PortedUnit &Unit, llvm::StringRef Path);

/// Adds the file at \p Path as it is, unless the tree has its place filled.
llvm::Error carryFile(Tree &Into, llvm::StringRef Path,
                      const std::string &Place, llvm::StringRef Role = "");

/// Sobol's table is a quarter of the runtime, and only cuRAND needs it.
llvm::Error carryRuntime(Tree &Into, const Toolkit &Kit, bool UsesCurand);

/// Adds the rest of a library's headers, and its licence.
llvm::Error carryLibrary(Tree &Into, const Layout &Places, llvm::StringRef Path,
                         const Toolkit &Kit);

struct LeftBehind {
  /// CUDA that the build does not use.
  Strings Cuda;
  Strings Large;
};

/// Adds the project's files that its build does not read: other headers, data
/// and documents. \p Read are the rest. Leaves out what a build has made, and
/// the scripts of that build.
llvm::Expected<LeftBehind> carryExtras(Tree &Into, const Project &Whole,
                                       const std::set<std::string> &Read);

} // namespace cuclid

#endif
