#ifndef CUCLID_DRIVER_OUTPUTFOLDER_H
#define CUCLID_DRIVER_OUTPUTFOLDER_H

#include "Driver/Files.h"
#include "Host/Host.h"
#include <map>

namespace cuclid {

/// A folder that the user also keeps files in. DIR/.cuclid/ remembers what we
/// wrote, so that we replace and remove only our own, unedited files.
class OutputFolder {
public:
  explicit OutputFolder(std::string Path) : Root(std::move(Path)) {}

  /// These are now all the files of \p Owner, a source file's stem.
  void add(llvm::StringRef Owner, std::vector<HostCode::File> Files);

  /// Writes everything, or nothing if that would lose someone's work. With
  /// \p Force, only \p Sources are safe.
  llvm::Error commit(llvm::ArrayRef<std::string> Sources, bool Force);

private:
  std::string Root;
  std::map<std::string, std::vector<HostCode::File>> Planned;
};

} // namespace cuclid

#endif
