#ifndef CUCLID_DRIVER_JOB_H
#define CUCLID_DRIVER_JOB_H

#include "Driver/Process.h"
#include "Driver/Toolkit.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cuclid {

/// What the steps of one nvcc command line share.
class Job {
public:
  /// Checks the inputs, finds the host compiler, and calls \p Steps with a
  /// scratch folder that lasts until they return.
  static llvm::Error perform(const Toolkit &Kit, Options Opts,
                             llvm::function_ref<llvm::Error(Job &)> Steps);

  /// An unused path in the scratch folder that ends in \p Name.
  std::string newPath(const llvm::Twine &Name);
  bool isScratch(llvm::StringRef Path) const;

  /// Prints a step under -v and --dryrun.
  void announce(const llvm::Twine &Step) const;
  /// Announces \p C and, unless this is a dry run, runs it.
  llvm::Error run(const Command &C) const;

  const Toolkit &Kit;
  const Options Opts;
  /// The host compiler, which also links.
  const std::string Compiler;

private:
  Job(const Toolkit &Kit, Options Opts, std::string Compiler,
      std::string Scratch)
      : Kit(Kit), Opts(std::move(Opts)), Compiler(std::move(Compiler)),
        Scratch(std::move(Scratch)) {}

  std::string Scratch;
  unsigned Paths = 0;
};

/// Fails unless there are inputs, and each is a file.
llvm::Error checkInputs(const Options &Opts);

llvm::Expected<std::string> findHostCompiler(const Options &Opts);

/// Lets the parse find the headers that only the compiler named by -ccbin knows
/// of, such as mpicxx's.
llvm::Error addCompilerFolders(Options &Opts);

/// What the host compiler needs for a source of this language.
Strings compileFlags(const Toolkit &Kit, const Options &Opts,
                     Options::Language Kind);

/// The rest of each flag that starts with \p Prefix.
Strings flagValues(llvm::ArrayRef<std::string> Flags, llvm::StringRef Prefix);

} // namespace cuclid

#endif
