// The host text of a tree: each file once, with the edits of all who read it.
//
// Two readers agree if each one's edits are the other's too, or fall where the
// other does not look. Where they do not agree, the header holds a version for
// each, and a macro chooses:
//
//   #if CUCLID_VERSION_OF_util_h == 1        #define CUCLID_VERSION_OF_util_h 2
//   ...                                      #include "util.h"
//   #elif CUCLID_VERSION_OF_util_h == 2
#ifndef CUCLID_PORT_HOSTFILES_H
#define CUCLID_PORT_HOSTFILES_H

#include "Port/Unit.h"

namespace cuclid {

class HostFiles {
public:
  explicit HostFiles(const Layout &Places) : Places(Places) {}

  /// Takes in the headers of \p Unit, and its source unless that is CUDA.
  /// Returns the macros that choose its versions, as NAME=VALUE.
  Strings add(const PortedUnit &Unit, const SourceUnit &Of);

  /// NAME.cpp up to its table, for a CUDA source. \p Choices are from add.
  llvm::Expected<std::string>
  sourceText(const PortedUnit &Unit, const SourceUnit &Of,
             llvm::ArrayRef<std::string> Choices) const;

  bool has(llvm::StringRef Path) const { return Files.contains(Path.str()); }
  llvm::Error forEachFile(llvm::function_ref<llvm::Error(llvm::StringRef Path,
                                                         llvm::StringRef Text)>
                              Use) const;

  /// Does some unit take the branch whose directive is at \p Where?
  bool isTaken(Loc Where) const;

private:
  /// Each time that one unit reads the file, in order, or one for all the
  /// times.
  using Sequence = std::vector<Reading>;
  struct File {
    std::string Digest;
    std::vector<Sequence> Versions;
    bool IsLibrary = false;
  };

  Reading withIncludesMended(Reading Read,
                             llvm::ArrayRef<std::string> Folders) const;
  std::string includeName(const Reading::Include &Of,
                          llvm::StringRef From) const;
  std::string selector(llvm::StringRef Path) const;

  const Layout &Places;
  std::map<std::string, File> Files;
  /// What every reader of a file skips, its own configurations among them.
  std::map<std::string, std::vector<Span>> Unread;
};

} // namespace cuclid

#endif
