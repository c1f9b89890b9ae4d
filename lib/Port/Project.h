// What a project's own build makes, and from what.
#ifndef CUCLID_PORT_PROJECT_H
#define CUCLID_PORT_PROJECT_H

#include "Project/Database.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cuclid {

struct BuildTest {
  std::string Name, Program;
  Strings Arguments;
  /// CTest's, each followed by its value.
  Strings Properties;
};

struct BuildTarget {
  enum Form : uint8_t {
    Executable,
    StaticLibrary,
    SharedLibrary,
    Module,
    Objects, ///< Its units are also those of the targets that use it.
  };
  /// Another target's name; or a flag, or a library's absolute path.
  struct Link {
    std::string Text;
    bool IsTarget = false;
  };

  std::string Name;
  Form Kind = Executable;
  /// Of its file, without "lib" and the extension.
  std::string OutputName;
  /// Places in Project::Units.
  std::vector<size_t> Units;
  std::vector<Link> Links;
  /// Those that run it.
  std::vector<BuildTest> Tests;
};

/// One build folder, or one recorded build.
struct Configuration {
  std::string Name;
  /// Where the build puts the files that it generates; empty if that is among
  /// the sources.
  std::string BuildFolder;
  std::vector<size_t> Units;
  /// Empty where only a database is known, until guessPrograms.
  std::vector<BuildTarget> Targets;

  const BuildTarget *find(llvm::StringRef Target) const;
  /// \p From, and the targets that it links, directly or not. \p Static stops
  /// at those that are linked on their own.
  std::vector<const BuildTarget *> linkedBy(const BuildTarget &From,
                                            bool Static) const;
};

struct Project {
  /// Empty if the build gives it none.
  std::string Name;
  /// The folder that the tree mirrors. All paths here have real folders.
  std::string Root;
  /// A folder of the build's, in which we keep what need not be done again.
  std::string CacheFolder;
  std::vector<SourceUnit> Units;
  std::vector<Configuration> Configurations;

  /// Returns the unit's place.
  size_t add(SourceUnit Unit, Configuration &To);
};

/// Reads the database in each of \p Builds, and the targets of those that are
/// CMake's.
llvm::Expected<Project> readProject(llvm::ArrayRef<std::string> Builds);

struct UnitTraits {
  bool DefinesMain;
  bool HasFailed;
};

/// Puts the units that are in no target into some: an executable for each that
/// defines `main`, and a static library.
void guessPrograms(const Project &Whole, Configuration &Build,
                   llvm::function_ref<UnitTraits(size_t Unit)> TraitsOf);

/// The units whose device code is linked in \p Target. Empty for a static
/// library that leaves this to the targets that use it.
std::vector<size_t> deviceLinkOf(const Project &Whole,
                                 const Configuration &Build,
                                 const BuildTarget &Target);

/// \p Wish as a name for a new target of \p Build.
std::string newTargetName(const Configuration &Build, llvm::StringRef Wish);

/// The folders in which a unit's compiler looks for headers.
Strings searchFolders(const Options &Opts);

/// The name of Project::CacheFolder.
constexpr llvm::StringLiteral PortCacheName = ".cuclid-port";

} // namespace cuclid

#endif
