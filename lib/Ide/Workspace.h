// Finds the command for a file that an editor has opened.
#ifndef CUCLID_IDE_WORKSPACE_H
#define CUCLID_IDE_WORKSPACE_H

#include "Project/Database.h"
#include "llvm/Support/Chrono.h"
#include <map>

namespace cuclid {

class Workspace {
public:
  /// With no \p Build, a file's database is the nearest compile_commands.json
  /// or build/compile_commands.json, in its folder or above.
  explicit Workspace(std::string Build) : Build(std::move(Build)) {}

  struct Lookup {
    /// Nothing if the file is not CUDA. For a header, the source is one that
    /// includes it, if there is one.
    std::optional<SourceUnit> Unit;
    /// Why the database was of no use, if it is broken.
    std::string Problem;
  };

  /// \p Includer is a source that is known to read \p Path, or empty. A CUDA
  /// file that the database lacks borrows the options of the nearest there.
  Lookup find(llvm::StringRef Path, llvm::StringRef Includer);

private:
  struct Database {
    llvm::sys::TimePoint<> Written;
    uint64_t Size = 0;
    std::vector<SourceUnit> Units;
    std::map<std::string, const SourceUnit *> Headers;
    std::string Problem;

    std::optional<SourceUnit> unitFor(llvm::StringRef Path) const;
  };

  /// Reads it again if it has changed.
  const Database &databaseFor(llvm::StringRef Path);

  const std::string Build;
  std::map<std::string, Database> Loaded;
};

} // namespace cuclid

#endif
