// What the table tells the runtime about the ways that it may build a kernel.
#ifndef CUCLID_COMPILE_TRAITS_H
#define CUCLID_COMPILE_TRAITS_H

#include "Analysis/Footprint.h"
#include "Compile/Compile.h"

namespace cuclid {

class KernelTraits {
public:
  /// \p Kernel has been through the shared passes.
  KernelTraits(ir::Function *Kernel, const CompileOptions &Options);

  /// The fields of an Entry, once \p Finished has been through all the passes.
  unsigned of(const ir::Function *Finished, Target For) const;
  uint64_t fixable(const ir::Function *Finished) const;
  /// How one of its parameters is passed. \p Index is the Arg's.
  Arg argOf(const ir::Var *Param, unsigned Index) const;

  bool NeedsFusions = false;
  bool RunsPortableText = false;

private:
  unsigned ofBuilds(const ir::Function *Finished, Target For) const;

  std::optional<Footprint> Reach;
  unsigned OnNative = 0, OnCpu = 0;
  /// The address of a table cannot get out, so a copy serves as well.
  bool CopiesTables = false;
};

} // namespace cuclid

#endif
