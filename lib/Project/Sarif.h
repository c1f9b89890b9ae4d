#ifndef CUCLID_PROJECT_SARIF_H
#define CUCLID_PROJECT_SARIF_H

#include "Support/Diagnostics.h"

namespace cuclid {

/// Prints \p Messages, which have their excerpts, as a SARIF 2.1.0 log. Clang's
/// writer is of no use here: it needs the SourceManager of a live parse.
void printSarif(llvm::ArrayRef<Diagnostic> Messages, llvm::raw_ostream &OS);

} // namespace cuclid

#endif
