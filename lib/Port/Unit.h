// What one source, or one device link, contributes to a tree. It does not
// depend on any other, so it is made in a worker and kept for the next run.
#ifndef CUCLID_PORT_UNIT_H
#define CUCLID_PORT_UNIT_H

#include "Driver/Translate.h"
#include "Port/Layout.h"
#include "Project/Facts.h"

namespace cuclid {

/// One macro, type, table or function of the portable OpenCL text.
struct KernelPart {
  std::string Name;
  /// With its comments.
  std::string Text;
  /// The project's file that it comes from. Empty if that is the command line,
  /// Cuclid itself or a library.
  std::string Origin;
  unsigned Line = 0;
  bool IsMacro = false;
  /// Defined by the command line.
  bool IsOption = false;
  /// A driver compiles it even if nothing uses it.
  bool IsCostly = false;
  /// It stands under `#ifdef cl_khr_fp64`, as it need not if all the kernels of
  /// its file need doubles.
  bool IsGuarded = false;
  bool NeedsDouble = false;
  /// The parts that it needs.
  std::vector<unsigned> Uses;
  /// Each name in it, sorted.
  Strings Words;
};

struct PortedUnit {
  struct Input {
    std::string Path;
    /// Empty if it must not exist.
    std::string Digest;
  };
  /// UnitCache::load leaves these out.
  std::vector<Input> Inputs;

  bool HasFailed = false;
  /// As JSON, with the paths of this machine.
  std::string Facts;

  /// Of the files that the tree must carry, which have real folders.
  Readings Read;
  /// The folders of installed libraries that the tree must carry whole.
  Strings CarriedLibraries;
  /// CUDA's libraries whose headers it includes.
  Strings CudaLibraries;

  /// What comes before and after the edited source.
  std::string Prologue, Table;
  /// NAME.cl, up to the end of its includes, and then in parts.
  std::string KernelHeading;
  std::vector<KernelPart> Parts;
  /// Each path is a suffix, such as ".cpu.cl".
  std::vector<HostCode::File> Variants;
  /// Under -rdc, it has a text.
  RelocatableUnit Device;

  FileFacts facts() const;
};

PortedUnit failedUnit(llvm::StringRef Source, llvm::StringRef Why);

/// All about \p Unit that its result depends on, but for the files.
std::string describeUnit(const SourceUnit &Unit, const Layout &Places);

PortedUnit portUnit(const SourceUnit &Unit, const Layout &Places,
                    const Toolkit &Kit);

/// \p Name is for the facts.
PortedUnit portDeviceLink(llvm::StringRef Name,
                          llvm::ArrayRef<PortedUnit> Units);

} // namespace cuclid

#endif
