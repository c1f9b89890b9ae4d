#ifndef CUCLID_DRIVER_TOOLKIT_H
#define CUCLID_DRIVER_TOOLKIT_H

#include "Driver/Files.h"
#include "Frontend/Options.h"

namespace cuclid {

/// Our headers and libraries, in a folder shaped like a CUDA toolkit. It is
/// ../lib/cuclid from the running program, built or installed.
struct Toolkit {
  static llvm::Expected<Toolkit> find(const char *Argv0);

  std::string includeDir() const { return joinPath(Root, "include"); }
  std::string libraryDir() const { return joinPath(Root, "lib64"); }
  /// The OpenCL C that generated kernels include.
  std::string helperDir() const { return joinPath(Root, "device"); }
  /// The runtime as source, for ported trees.
  std::string runtimeSourceDir() const { return joinPath(Root, "runtime"); }

  /// Builds often name NVIDIA's toolkit outright. Puts its headers behind ours,
  /// and drops its libraries, which cannot work with our device pointers: the
  /// linker then names each function that we lack.
  void takePrecedence(Options &Opts) const;

  std::string Executable;
  std::string Root;
};

/// Is it the folder of NVIDIA's own headers?
bool isNvidiaInclude(llvm::StringRef Folder);

/// Is it one of the libraries that come with CUDA, other than the runtime?
bool isNvidiaLibrary(llvm::StringRef Name);

/// Is this C function part of CUDA or of a library that comes with it?
bool isCudaFunction(llvm::StringRef Name);

} // namespace cuclid

#endif
