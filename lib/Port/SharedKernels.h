// The device code of a header is translated with each file that uses it. In the
// tree it becomes one `.cl` header again, so that one fix stays one edit.
//
//   a.cl: dot, scale, kernel_a         util.cuh.cl: dot, scale
//   b.cl: dot, kernel_b          =>    a.cl, b.cl: #include "util.cuh.cl", ...
//
// A part moves only if all that it needs does. Where a file that does not use a
// part would be harmed by seeing it, the part stands under `#ifdef`, and those
// that use it define the macro. That is so for two versions of one name, and
// for kernels, which a driver compiles whether they are launched or not.
#ifndef CUCLID_PORT_SHAREDKERNELS_H
#define CUCLID_PORT_SHAREDKERNELS_H

#include "Port/Unit.h"
#include <set>

namespace cuclid {

class SharedKernels {
public:
  /// Names the `.cl` header for a file of the project.
  using Namer = std::function<std::string(llvm::StringRef Origin)>;

  explicit SharedKernels(Namer HeaderOf) : HeaderOf(std::move(HeaderOf)) {}

  /// Each of these three is called for all the units before the next is.
  void collect(const PortedUnit &Unit);
  void reconcile(const PortedUnit &Unit);
  /// The unit's NAME.cl, which is at \p Path.
  std::string textOf(const PortedUnit &Unit, llvm::StringRef Path) const;

  /// \p Origin is empty for the one header that no file of the project is
  /// behind.
  llvm::Error
  forEachHeader(llvm::function_ref<llvm::Error(const std::string &Path,
                                               llvm::StringRef Origin,
                                               llvm::StringRef Text)>
                    Use) const;

private:
  struct Shared {
    KernelPart Part;
    std::string Id, Home;
    std::vector<Shared *> Needs, Users;
    bool IsOptional = false;
  };
  struct Header {
    std::string Origin;
    std::vector<Shared *> Parts;
    std::set<std::string> Includes, Helpers;
  };

  Strings idsOf(const PortedUnit &Unit) const;
  Shared *share(const PortedUnit &Unit, unsigned Index,
                llvm::ArrayRef<std::string> Ids, bool IsNeeded);
  void addVisible(const std::string &Home, std::set<std::string> &Homes) const;
  static void makeOptional(Shared &Each);
  std::string guardOf(const Shared &Each) const;
  std::string headerText(const std::string &Path, const Header &Of) const;

  const Namer HeaderOf;
  std::map<std::string, Shared> ById;
  std::map<std::string, Header> Headers;
  llvm::StringMap<unsigned> Namesakes;
};

} // namespace cuclid

#endif
