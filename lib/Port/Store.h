// DIR/.cuclid: the manifest, the text that it stands for, and a journal.
//
// An update first writes all its files into pending/, then the journal, and
// only then moves anything into place. So a full disk stops it before the tree
// has changed, and whoever finds a journal can finish the job.
#ifndef CUCLID_PORT_STORE_H
#define CUCLID_PORT_STORE_H

#include "Port/Manifest.h"
#include "llvm/Support/FileSystem.h"

namespace cuclid {

/// Keeps other runs out of a folder for as long as it lives.
class FolderLock {
public:
  FolderLock() = default;
  FolderLock(const FolderLock &) = delete;
  ~FolderLock();

  /// Makes the folder if need be.
  llvm::Error acquire(llvm::StringRef Folder);

private:
  int Descriptor = -1;
};

class Store {
public:
  explicit Store(std::string Root) : Root(std::move(Root)) {}

  std::string inTree(llvm::StringRef Path) const {
    return joinPath(Root, Path);
  }
  std::string own(const llvm::Twine &Name) const {
    return joinPath(Root, ".cuclid/" + Name);
  }

  /// Takes the lock, and finishes an update that was cut short.
  llvm::Error openForWriting();
  bool hasUnfinishedUpdate() const;

  /// Keeps text as it was generated, for later merges.
  llvm::Error keepBase(const Generated &Row, llvm::StringRef Text) const;
  bool hasBase(const Generated &Row) const;
  /// Nothing if it is lost or damaged.
  std::optional<std::string> base(const Generated &Row) const;

  /// Each of these takes effect at commit, provided that the file still has the
  /// digest \p Now, which is empty for no file.
  llvm::Error write(const std::string &Path, llvm::StringRef Now,
                    llvm::StringRef Text, bool IsExecutable);
  void remove(const std::string &Path, llvm::StringRef Now);

  /// Writes a copy of \p Path for people to read, and returns where.
  llvm::Expected<std::string> showConflict(const std::string &Path,
                                           llvm::StringRef Text);
  /// Removes those of the last run, unless one holds edits that the tree lacks.
  llvm::Error clearConflicts() const;

  llvm::Error commit(const Manifest &Files);
  /// Removes what a commit or its failure has made useless.
  void tidy() const;

private:
  llvm::Error finish() const;

  const std::string Root;
  FolderLock Lock;
  /// The files that the update touches, each with the digest that it expects.
  /// The size is the number of the pending file, or 0 for a removal.
  Manifest Journal;
  Manifest Conflicts;
};

} // namespace cuclid

#endif
