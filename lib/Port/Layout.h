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

  /// Is the file that had this \p Place gone? That is not known of external
  /// ones, which have a place only once they have been read.
  bool isGone(llvm::StringRef Place) const;

  /// The \p Text of the file at \p Path. If the build has generated it, the
  /// project's folders in it become the tree's:
  ///   "/home/me/project/data"   =>   CUCLID_TREE "/data"
  std::string relocated(llvm::StringRef Path, llvm::StringRef Text) const;

  /// The deepest come first.
  llvm::ArrayRef<Mount> mounts() const { return Mounts; }
  /// The folder of the tree from which libraries are included.
  std::string libraryFolder() const { return joinPath(External, "include"); }

private:
  void mount(llvm::StringRef Folder, llvm::StringRef InTree);

  std::vector<Mount> Mounts;
  std::string Root, External;
  Strings BuildFolders;
};

/// Where the tree has the runtime's source.
constexpr llvm::StringLiteral RuntimeInTree = "cuclid/runtime";

} // namespace cuclid

#endif
