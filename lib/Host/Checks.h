// The host compiler's view of a file may differ from Clang's, and people edit
// the C++ that we write. So it asserts the facts that its kernels baked in.
#ifndef CUCLID_HOST_CHECKS_H
#define CUCLID_HOST_CHECKS_H

#include "Host/DeviceBodies.h"
#include "Host/Spelling.h"
#include "Lower/Lower.h"

namespace cuclid {

struct Check {
  /// The class, constant or macro that it is about.
  std::string Subject;
  bool IsMacro;
  /// May be empty.
  std::string Condition;
  /// The same as rows of cuclid/edits.h, for the runtime to compare.
  std::vector<std::string> Facts;
};

/// The layouts that host and device share, and the values of the constants and
/// numeric macros in device code.
std::vector<Check> checksFor(const ParsedUnit &Unit, const LoweredUnit &Lowered,
                             const DeviceBodies &Bodies);

/// Drops the checks that do not hold in the host's parse. The author has made
/// those depend on `__CUDA_ARCH__`.
void keepThoseThatHold(std::vector<Check> &Checks, const ParsedUnit &AsHost);

} // namespace cuclid

#endif
