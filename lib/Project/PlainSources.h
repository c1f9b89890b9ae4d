#ifndef CUCLID_PROJECT_PLAINSOURCES_H
#define CUCLID_PROJECT_PLAINSOURCES_H

#include "Driver/Toolkit.h"
#include "Project/Database.h"
#include "Support/Diagnostics.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuclid {

struct Transcript;

/// Is given what the preprocessor did, once it has read the file.
using TranscriptUser =
    llvm::function_ref<void(const clang::Preprocessor &, const Transcript &)>;

/// A C or C++ file needs no translation, but it may call CUDA. Reports the
/// headers and names of CUDA's that it uses and Cuclid lacks, and nothing else:
/// the rest is for its own compiler to judge.
void checkPlainSource(const SourceUnit &Unit, const Toolkit &Kit,
                      Diagnostics &Diags, TranscriptUser Use = nullptr);

} // namespace cuclid

#endif
