// How device code travels in object files under -rdc.
//
// An object holds its IR in a section that the host linker drops. It finds
// its linked module through a symbol, named after that IR, which the device
// link defines. So a forgotten or stale device link is a link error, and the
// linker takes the device link's object out of an archive when it is needed.
#ifndef CUCLID_DRIVER_RELOCATABLE_H
#define CUCLID_DRIVER_RELOCATABLE_H

#include "Driver/Files.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuclid {

struct RelocatableUnit {
  std::string Source;
  unsigned Arch = 0;
  bool FastMath = false;
  bool FuseMultiplyAdd = true;
  /// Lowered IR, in its text form.
  std::string Text;
  /// If not empty, names the unit in place of its text.
  std::string Id;
  /// Under --verify, the original code as LLVM bitcode.
  std::string Reference;
};

/// C++ that puts \p Unit into the object that it is compiled to.
std::string embedUnit(const RelocatableUnit &Unit);

/// C++ that defines `cuclid::linkedCode()`, and links only beside
/// provideDeviceLink() of the same unit.
std::string requireDeviceLink(const RelocatableUnit &Unit);
std::string provideDeviceLink(llvm::ArrayRef<RelocatableUnit> Units);

/// The units in these objects and archives, each once, apart from those whose
/// device link is among the objects. Other kinds of file hold none.
llvm::Expected<std::vector<RelocatableUnit>>
findUnlinkedUnits(llvm::ArrayRef<std::string> Files);

} // namespace cuclid

#endif
