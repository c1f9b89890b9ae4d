// A ported tree, which its team edits and Cuclid keeps up to date.
//
// Cuclid remembers each file as it last generated it. Where both the file and
// what Cuclid would generate have changed since, the two changes are merged.
// Where that fails for any file, nothing is written.
#ifndef CUCLID_PORT_TREE_H
#define CUCLID_PORT_TREE_H

#include "Port/Store.h"
#include <set>

namespace cuclid {

struct TreeChanges {
  size_t Written = 0, Removed = 0;
  /// The files whose hand edits were merged.
  Strings Merged;
};

class Tree {
public:
  /// With \p OnlyCompares, it never writes.
  Tree(std::string Root, bool OnlyCompares)
      : Files(std::move(Root)), OnlyCompares(OnlyCompares) {}
  Tree(const Tree &) = delete;
  ~Tree();

  llvm::Error open();
  const Manifest &earlier() const { return Earlier; }
  bool has(const std::string &Path) const { return Planned.contains(Path); }

  /// This is what Cuclid generates for \p Path. The text is not kept in memory.
  llvm::Error add(const std::string &Path, llvm::StringRef Text, Lineage From,
                  bool IsExecutable = false);
  /// Leaves as they are the files that have not been added, but are \p Wanted.
  void keepEarlier(llvm::function_ref<bool(const Lineage &)> Wanted);

  /// How the tree is behind what was added, a line for each file.
  Strings differences() const;

  /// Makes the tree what was added. The files of \p Kept, by their paths in the
  /// tree, stay as the team has them even where that cannot be merged.
  llvm::Expected<TreeChanges> commit(const std::set<std::string> &Kept);

private:
  class Update;

  Store Files;
  const bool OnlyCompares;
  bool IsOpen = false;
  Manifest Earlier, Planned;
  /// The planned files that the tree lacks, or has in an older form.
  std::set<std::string> Changed, Executables;
};

} // namespace cuclid

#endif
