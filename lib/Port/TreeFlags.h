// A build's flags, as they must be on another machine.
#ifndef CUCLID_PORT_TREEFLAGS_H
#define CUCLID_PORT_TREEFLAGS_H

#include "Port/BuildFiles.h"

namespace cuclid {

/// \p Text as one argument of a CMake command.
std::string cmakeArgument(llvm::StringRef Text);

/// Each string is an argument of a CMake command.
struct CompileSettings {
  Strings Includes, SystemIncludes, Options;

  auto operator<=>(const CompileSettings &) const = default;
};

class TreeFlags {
public:
  explicit TreeFlags(const Layout &Places) : Places(Places) {}

  CompileSettings compileSettings(const SourceUnit &Unit,
                                  const UnitFiles &Files);

  /// The argument for a link's flag or library, if the tree needs one. One of
  /// CUDA's libraries goes to \p CudaLibraries instead.
  std::optional<std::string> linkArgument(llvm::StringRef Word,
                                          std::set<std::string> &CudaLibraries);

  /// The argument for \p Flag, with the tree's paths for the project's. Nothing
  /// if it names another file of this machine.
  std::optional<std::string> moved(llvm::StringRef Flag);

  /// By their paths in the tree: the headers that hold those definitions which
  /// CMake cannot pass on, and the project's files that flags name.
  std::map<std::string, std::string> Headers, Named;
  std::set<std::string> Warnings;

private:
  void addSearch(llvm::StringRef Option, llvm::StringRef Folder,
                 CompileSettings &To);

  const Layout &Places;
};

} // namespace cuclid

#endif
