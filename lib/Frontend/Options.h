#ifndef CUCLID_FRONTEND_OPTIONS_H
#define CUCLID_FRONTEND_OPTIONS_H

#include "cuclid/module.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cuclid {

/// An nvcc command line, understood.
struct Options {
  /// The last step to take.
  enum class Phase : uint8_t {
    Link,
    Compile,      ///< -c, -dc, -dw
    Preprocess,   ///< -E
    Dependencies, ///< -M, -MM
    DeviceLink,   ///< -dlink
    Library,      ///< -lib
    Run,          ///< -run
    Help,
    Version,
    ListArchitectures, ///< --list-gpu-arch
    ListCodes,         ///< --list-gpu-code
  };
  /// `Linker` is an object, an archive or a shared library.
  enum class Language : uint8_t { Cuda, Cxx, C, Linker };
  struct Input {
    std::string Path;
    Language Kind;
  };
  using Strings = std::vector<std::string>;

  Phase Last = Phase::Link;
  std::vector<Input> Inputs;
  std::string Output;    ///< -o
  std::string OutputDir; ///< -odir

  /// -D, -U, -I and -isystem, in order, as a C compiler takes them.
  Strings Preprocessor;
  Strings PreIncludes;
  /// As in `-std=`.
  std::string Standard = "gnu++17";

  /// Each architecture asked for, such as 750 for sm_75: ascending, and
  /// never empty.
  std::vector<unsigned> Architectures;
  /// The forms of the kernels to build: ascending, and never empty.
  std::vector<Target> Targets;
  bool Relocatable = false;  ///< -rdc=true, -dc
  bool HostCodeOnly = false; ///< -cuda: preprocess the translated C++.
  bool FastMath = false;
  bool FuseMultiplyAdd = true;
  bool ExtendedLambda = false;
  bool RelaxedConstexpr = false;
  bool PerThreadStream = false;
  bool DeviceDebug = false;
  bool Verify = false;
  std::string KernelsDir; ///< --kernels: OpenCL to use in place of our own.

  std::string HostCompiler; ///< -ccbin: a program or its folder. May be empty.
  std::string Archiver;     ///< -arbin. May be empty.
  /// -Xcompiler, and what -O, -g, -w and the like mean to the host compiler.
  Strings HostFlags;
  /// -L, -l and -Xlinker, in order, as a C compiler takes them.
  Strings LinkFlags;
  Strings ArchiveFlags;
  Strings RunArguments;
  Strings OptionsFiles;           ///< Those that were read.
  std::string Runtime = "static"; ///< -cudart: static, shared or none.
  bool Shared = false;
  bool RelocatableLink = false; ///< -r
  bool NoDeviceLink = false;
  bool AbortOnMissing = false; ///< --missing=abort

  bool WriteDependencies = false; ///< -MD, -MMD: beside compiling.
  bool SystemDependencies = true; ///< False under -MM and -MMD.
  bool PhonyDependencies = false; ///< -MP
  std::string DependencyFile;     ///< -MF
  std::string DependencyTarget;   ///< -MT

  bool Verbose = false;
  bool DryRun = false;
  bool Keep = false;
  std::string KeepDir;

  /// The value of `__CUDA_ARCH__`: the newest of the architectures, clamped to
  /// those whose device functions our headers have.
  unsigned cudaArch() const;

  /// The macros that nvcc defines for a file of this language, as NAME=VALUE.
  Strings macros(Language Kind) const;

  /// What the host compiler needs to compile a file of this language, but for
  /// our include folder. `Cuda` means the C++ that we wrote for a CUDA file.
  Strings hostFlags(Language Kind) const;
};

/// Reads nvcc's arguments, without the program's name, and any options files,
/// which it looks for from \p Directory.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<std::string> Args,
                                     llvm::StringRef Directory = "");

/// Lists the options, for --help.
void printOptions(llvm::raw_ostream &OS);

} // namespace cuclid

#endif
