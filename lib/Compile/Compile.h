#ifndef CUCLID_COMPILE_COMPILE_H
#define CUCLID_COMPILE_COMPILE_H

#include "Compile/Program.h"
#include "IR/Module.h"
#include "Support/Diagnostics.h"
#include <optional>

namespace cuclid {

struct CompileOptions {
  /// Named in the heading of each text.
  std::string SourceName;
  std::vector<Target> Targets = {Target::Portable, Target::Native, Target::Cpu};
  /// Lay the text out with Clang's format library. It is indented either way,
  /// so text that only a driver will read can save the time.
  bool Format = true;
  /// Also describe the portable text, for the day that people have edited it.
  bool Editable = false;
  /// nvcc's -fmad: may a product and a sum be fused?
  bool FuseMultiplyAdd = true;
  bool FastMath = false;
};

/// Runs the passes over lowered IR, once for each target, and prints the
/// result. Returns nothing if it reported an error.
std::optional<Program> compile(ir::Module M, const CompileOptions &Options,
                               Diagnostics &Diags);

} // namespace cuclid

#endif
