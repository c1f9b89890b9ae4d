// Each kernel as its author wrote it, beside what it became.
#ifndef CUCLID_DRIVER_KERNELS_H
#define CUCLID_DRIVER_KERNELS_H

#include "Compile/Program.h"
#include "Support/Diagnostics.h"

namespace cuclid {

struct LoweredUnit;
struct ParsedUnit;

struct KernelFacts {
  /// With its template arguments.
  std::string Name;
  std::string LinkName;
  /// Of its name.
  Loc Where;
  /// The whole lines that define it, the first of which is `FirstLine`.
  std::string Cuda;
  unsigned FirstLine = 0;
  /// The portable form. Empty if the file's device code did not translate.
  std::string OpenCL;
  /// Which form it took and why, each with its notes.
  std::vector<Diagnostic> Remarks;
};

/// The CUDA half, for the kernels that are not a library's. Needs only the link
/// names of \p Lowered.
std::vector<KernelFacts> describeKernels(const ParsedUnit &Unit,
                                         const LoweredUnit &Lowered);

/// The OpenCL half, from a compilation or a device link and its diagnostics.
/// Leaves alone the kernels that \p Code does not have.
void addTranslations(llvm::MutableArrayRef<KernelFacts> Kernels,
                     const Program &Code, const Diagnostics &Diags);

} // namespace cuclid

#endif
