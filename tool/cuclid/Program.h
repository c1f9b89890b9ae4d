#ifndef CUCLID_TOOL_CUCLID_PROGRAM_H
#define CUCLID_TOOL_CUCLID_PROGRAM_H

#include "Driver/Process.h"
#include "Driver/Toolkit.h"

namespace cuclid {

/// A command line of the form `FILE... [options] [-- ARGUMENTS]`.
struct ProgramLine {
  explicit ProgramLine(llvm::ArrayRef<std::string> Args);

  Strings ForBuild, ForProgram;
};

struct BuiltProgram {
  Command Call;
  std::string Name; ///< Its argv[0].
};

/// Builds the program for the subcommand \p User, unless it is in the cache.
llvm::Expected<BuiltProgram>
buildProgram(const Toolkit &Kit, llvm::StringRef User, const ProgramLine &Line);

} // namespace cuclid

#endif
