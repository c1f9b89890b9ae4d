// Where each of a project's files goes in the tree.
//
//   the project's folder     .
//   its build folder         generated/
//   other folders of headers external/NAME/
//   libraries with kernels   external/include/
//   Cuclid's own files       cuclid/
#ifndef CUCLID_PORT_LAYOUT_H
#define CUCLID_PORT_LAYOUT_H

#include "Driver/Toolkit.h"
#include "Port/Project.h"

namespace cuclid {

class Layout {
public:
  struct Mount {
    std::string Folder;
    /// Empty for the top of the tree.
    std::string InTree;
  };

  Layout(const Project &Whole, const Toolkit &Kit);

  /// Makes room for \p Header, if it has none, with the nearest of \p Folders.
  void admit(llvm::StringRef Header, llvm::ArrayRef<std::string> Folders);
  /// Makes room for the folder or header of an installed library.
  void admitLibrary(llvm::StringRef Path);

  /// The tree's path for a file or folder; nothing if it has no place.
  std::optional<std::string> place(llvm::StringRef Path) const;

  /// The deepest come first.
  llvm::ArrayRef<Mount> mounts() const { return Mounts; }
  /// The folder of the tree from which libraries are included.
  std::string libraryFolder() const { return joinPath(External, "include"); }

private:
  void mount(llvm::StringRef Folder, llvm::StringRef InTree);

  std::vector<Mount> Mounts;
  std::string External;
};

/// Where the tree has the runtime's source.
constexpr llvm::StringLiteral RuntimeInTree = "cuclid/runtime";

} // namespace cuclid

#endif
