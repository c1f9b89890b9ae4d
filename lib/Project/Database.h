// Reads compile_commands.json. Whichever compiler a command names, nvcc or one
// of GCC's family, it comes out as the options that cuclid-nvcc would need.
#ifndef CUCLID_PROJECT_DATABASE_H
#define CUCLID_PROJECT_DATABASE_H

#include "Driver/Files.h"
#include "Frontend/Options.h"

namespace cuclid {

/// One source under one configuration. Every path in it is absolute, so it
/// means the same in any working folder.
struct SourceUnit {
  /// Where the build runs the compiler.
  std::string Directory;
  std::string Source;
  /// What the command writes, as link lines will name it. May be empty.
  std::string Object;
  Options::Language Kind = Options::Language::Cuda;
  /// The command as the build has it, from the compiler's name on.
  Strings Arguments;
  /// Whether that compiler takes nvcc's options. If not, `Opts.HostFlags` has
  /// the flags that no other field holds, `-std=` among them for C and C++.
  bool ByNvcc = false;
  /// Its one input is the source.
  Options Opts;
  /// Why the unit cannot be used, such as a missing source; usually empty.
  std::string Problem;

  /// False if the problem is with the command, and there are no options.
  bool isUnderstood() const { return !Opts.Inputs.empty(); }
};

/// \p Build is the database, or its folder. Fails only if the database as a
/// whole is unusable. The units are sorted by source and then object, whatever
/// order the build ran in, and none comes twice. Commands that compile no CUDA,
/// C or C++ are left out, as are those that a compiler ran for its own needs.
llvm::Expected<std::vector<SourceUnit>> readDatabase(llvm::StringRef Build);

/// The file that readDatabase reads for \p Build.
std::string databasePath(llvm::StringRef Build);

/// The unit for \p Source, which the command \p Arguments compiles in the
/// absolute \p Directory. Nothing if readDatabase would leave it out.
std::optional<SourceUnit> readCommand(llvm::StringRef Directory,
                                      llvm::ArrayRef<std::string> Arguments,
                                      llvm::StringRef Source);

} // namespace cuclid

#endif
