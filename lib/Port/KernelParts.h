#ifndef CUCLID_PORT_KERNELPARTS_H
#define CUCLID_PORT_KERNELPARTS_H

#include "Port/Unit.h"

namespace cuclid {

/// Fills in the kernel heading and the parts of \p Into.
void splitKernelText(llvm::StringRef OpenCL, const Program::Origins &Origins,
                     PortedUnit &Into);

/// Lays parts out as the printer does.
class PartWriter {
public:
  explicit PartWriter(std::string Heading) : Text(std::move(Heading)) {}

  /// Under `#ifdef` of \p Guard, unless that is empty.
  void add(const KernelPart &Part, bool GuardsDouble,
           llvm::StringRef Guard = "");
  /// A paragraph, if \p Lines is not empty.
  void addLines(llvm::StringRef Lines);
  std::string finish();

private:
  void leaveDouble();

  std::string Text;
  bool InMacros = false, InDouble = false;
};

} // namespace cuclid

#endif
