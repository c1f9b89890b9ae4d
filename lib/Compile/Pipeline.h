#ifndef CUCLID_COMPILE_PIPELINE_H
#define CUCLID_COMPILE_PIPELINE_H

#include "IR/Module.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuclid {

struct Pass {
  llvm::StringLiteral Name;
  void (*Run)(ir::Module &, Diagnostics &);
};

/// What all targets start from.
llvm::ArrayRef<Pass> sharedPasses();
/// How the threads of \p T meet. Empty if there is no such target.
llvm::ArrayRef<Pass> targetPasses(Target T);
/// What turns the IR of \p T into something that can be spelt.
llvm::ArrayRef<Pass> finalPasses(Target T);

/// Runs the verifier after each pass. Stops, with false, at the first error.
bool runPasses(llvm::ArrayRef<Pass> Passes, ir::Module &M, Diagnostics &Diags);

} // namespace cuclid

#endif
