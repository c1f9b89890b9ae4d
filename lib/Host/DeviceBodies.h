#ifndef CUCLID_HOST_DEVICEBODIES_H
#define CUCLID_HOST_DEVICEBODIES_H

#include "Frontend/ParsedUnit.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace cuclid {

/// Where the source has code that may run on the device.
class DeviceBodies {
public:
  struct Body {
    const clang::FunctionDecl *Function;
    clang::SourceRange InFile;
  };

  explicit DeviceBodies(const ParsedUnit &Unit);

  /// The outermost body that holds \p Where, or the macro use that made it.
  const Body *around(clang::SourceLocation Where) const;
  auto all() const { return llvm::make_second_range(ByStart); }

private:
  const clang::SourceManager &Sources;
  std::map<clang::SourceLocation, Body> ByStart;
};

/// Might the host compiler, with no `__CUDA_ARCH__`, see declarations, macros
/// or launches that the device's parse did not?
bool hostSeesOtherCode(const ParsedUnit &Unit, const DeviceBodies &Bodies);

} // namespace cuclid

#endif
