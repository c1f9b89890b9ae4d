// Turns the host side of a CUDA file into plain C++, by editing it in place.
//
//   __global__ void k(int n) { ... }   =>   __global__ void k(int n) {
//   cuclid::stub(::k, n); } k<<<grid, block>>>(n); (cuclid::Config(grid,
//   block), k(n));
//
// The file then ends with a table that ties each stub to its OpenCL kernel.
#ifndef CUCLID_HOST_HOST_H
#define CUCLID_HOST_HOST_H

#include "Compile/Program.h"
#include "Frontend/Parse.h"
#include "Host/Readings.h"
#include "Lower/Lower.h"
#include <optional>

namespace cuclid {

struct HostOptions {
  /// NAME, as in NAME.cpp and NAME.cl.
  std::string Stem;
  /// The folder that the files will be written to.
  std::string OutputDir;
  /// Have the assembler read NAME.cl and its variants, so that edits to them
  /// take effect on rebuild. Otherwise NAME.cpp holds the text itself.
  bool KernelFiles = false;
  /// The table has what cuclid/edits.h describes.
  bool Editable = false;
  /// For a ported tree, whose build reads the kernel files, and which makes the
  /// edits to the source and its headers itself.
  bool InTree = false;
  bool FastMath = false;
  /// The `__CUDA_ARCH__` of a device link.
  unsigned Arch = 750;
};

struct HostCode {
  struct File {
    std::string Path; ///< Relative to the output folder.
    std::string Text;
  };
  /// NAME.cpp first, then the rewritten headers and any kernel files.
  std::vector<File> Files;
  /// What the host compiler needs beyond Options::hostFlags and our include
  /// folder. These go first.
  std::vector<std::string> Flags;
  /// What a second parse read, for a file whose host side differs. These may
  /// include headers that the device's parse did not read.
  std::vector<FileRead> FilesRead;

  // In a tree, the first file holds only what follows the source.
  std::string Prologue;
  Readings Read;
  Program::Origins Origins;
  /// NAME.cpp defines `cuclid::Code`.
  bool DefinesModule = false;
};

/// Under -rdc, \p Code is null and the caller appends the definition of
/// `cuclid::linkedCode()` to NAME.cpp. \p Lowered's module is not used, so it
/// may have been moved from. Returns nothing if it reported an error.
std::optional<HostCode> rewriteHost(const ParsedUnit &Unit,
                                    const LoweredUnit &Lowered,
                                    const Program *Code,
                                    const HostOptions &Options,
                                    Diagnostics &Diags);

/// NAME.cl, NAME.native.cl and so on.
std::string kernelFileName(llvm::StringRef Stem, Target For);

/// The C++ that registers the result of a device link.
HostCode writeDeviceLink(const Program &Code, const HostOptions &Options);

} // namespace cuclid

#endif
