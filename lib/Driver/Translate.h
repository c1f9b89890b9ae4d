// The stages in a row: parse, lower, compile, rewrite the host code.
#ifndef CUCLID_DRIVER_TRANSLATE_H
#define CUCLID_DRIVER_TRANSLATE_H

#include "Compile/Compile.h"
#include "Driver/Kernels.h"
#include "Driver/Relocatable.h"
#include "Driver/Toolkit.h"
#include "Frontend/Parse.h"
#include "Host/Host.h"

namespace cuclid {

struct TranslateSettings {
  std::string OutputDir;
  /// Formatted `.cl` files beside the C++, instead of text inside it.
  bool ForPeople = false;
  /// For a ported tree. The files have no stem yet.
  bool InTree = false;
  /// If not empty, the kernels are those of this stem's `.cl` files, which an
  /// earlier translation wrote and people may have edited.
  std::string KernelsFrom;
  bool Remarks = false;
  std::vector<Target> Targets = CompileOptions().Targets;
};

struct Translation {
  HostCode Host;
  std::vector<FileRead> Read;
  /// Under -rdc, the device code, which waits for the device link.
  std::optional<RelocatableUnit> Device;
  std::vector<KernelFacts> Kernels;
  /// Under --verify, the original device code as LLVM bitcode.
  std::string Reference;
};

/// Translates one CUDA file in memory, as far as it can: the result is whole
/// only if \p Diags has no error.
Translation translateFile(const ParseRequest &Request,
                          const TranslateSettings &Settings,
                          Diagnostics &Diags);

/// The same for a command, which prints the diagnostics.
llvm::Expected<Translation> translateFile(const std::string &Path,
                                          const Toolkit &Kit, Options Opts,
                                          const TranslateSettings &Settings);

/// The stem of the files that a device link makes.
constexpr llvm::StringLiteral DeviceLinkStem = "device_link";

/// Links and compiles relocatable device code, and fills in the OpenCL half of
/// \p Kernels. An error in the code goes to \p Diags, and is a failure too.
llvm::Expected<HostCode>
linkDeviceCode(llvm::ArrayRef<RelocatableUnit> Units,
               const TranslateSettings &Settings, Diagnostics &Diags,
               llvm::MutableArrayRef<KernelFacts> Kernels);

/// The same for a command, which prints the diagnostics.
llvm::Expected<HostCode> linkDeviceCode(llvm::ArrayRef<RelocatableUnit> Units,
                                        const TranslateSettings &Settings);

} // namespace cuclid

#endif
