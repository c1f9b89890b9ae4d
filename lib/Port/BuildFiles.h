// The CMake files of a tree. Ported.cmake says how each target's sources are
// compiled, for any build to use; CMakeLists.txt makes the project's targets.
#ifndef CUCLID_PORT_BUILDFILES_H
#define CUCLID_PORT_BUILDFILES_H

#include "Port/Layout.h"
#include "Port/Tree.h"

namespace cuclid {

/// What became of a unit or a device link.
struct UnitFiles {
  /// In the tree: the source, then any NAME.cl. Empty if it failed.
  Strings Sources;
  /// The project's headers that no unit before it has read.
  Strings Headers;
  /// What a C or C++ file needs defined, as NAME=VALUE.
  Strings Choices;
  Strings CudaLibraries;
  bool UsesCarriedLibrary = false;
};

struct BuildInputs {
  const Project &Whole;
  const Layout &Places;
  llvm::function_ref<const UnitFiles &(size_t Unit)> OfUnit;
  /// Null for a target without a device link.
  llvm::function_ref<const UnitFiles *(const BuildTarget &)> OfDeviceLink;
};

constexpr llvm::StringLiteral SelfTestTarget = "cuclid-selftest";

struct BuildNeeds {
  std::set<std::string> CudaLibraries;
  /// About what it needs, and the tree lacks.
  Strings Warnings;
};

/// Also adds the prebuilt files that links name.
llvm::Expected<BuildNeeds> addBuildFiles(Tree &Into, const BuildInputs &From);

} // namespace cuclid

#endif
