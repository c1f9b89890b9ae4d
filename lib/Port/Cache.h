// The results of units, kept in the build folder. Only one is in memory at a
// time, and a run that is killed loses none.
#ifndef CUCLID_PORT_CACHE_H
#define CUCLID_PORT_CACHE_H

#include "Port/Store.h"
#include "Port/Unit.h"
#include "llvm/ADT/StringSet.h"

namespace cuclid {

class UnitCache {
public:
  UnitCache(std::string Folder, const Toolkit &Kit);

  /// Also sends there temporary files, and what parsing would keep in the
  /// user's cache.
  llvm::Error open();

  /// For a result that depends on \p Description and on this Cuclid.
  std::string keyOf(llvm::StringRef Description);
  /// Is there a result that did not fail, and whose inputs are as they were?
  bool isCurrent(llvm::StringRef Key);
  /// Changes whenever the result does.
  std::string versionOf(llvm::StringRef Key) const;

  llvm::Error save(llvm::StringRef Key, PortedUnit Unit) const;
  llvm::Expected<PortedUnit> load(llvm::StringRef Key) const;

  /// Removes the results whose keys were not asked for.
  void prune() const;

private:
  std::string pathOf(llvm::StringRef Key) const {
    return joinPath(Folder, "units/" + Key);
  }

  const std::string Folder, Version;
  FolderLock Lock;
  llvm::StringSet<> Keys;
  llvm::StringMap<std::string> Digests;
};

} // namespace cuclid

#endif
