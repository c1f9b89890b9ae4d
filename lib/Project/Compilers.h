// The command lines of the compilers that a project's own build runs.
#ifndef CUCLID_PROJECT_COMPILERS_H
#define CUCLID_PROJECT_COMPILERS_H

#include "Project/Database.h"

namespace cuclid {

/// Sets the unit's arguments to the part of \p Words that runs a compiler on
/// its source, and follows any `cd` on the way. Returns false if no part does.
///   cd sub && LANG=C ccache nvcc -c a.cu && touch done   =>   nvcc -c a.cu
bool findCompiler(llvm::ArrayRef<std::string> Words, SourceUnit &Unit);

/// Sets the unit's options and language from its arguments. The language is
/// `Linker` for a file that is not CUDA, C or C++.
llvm::Error readCompilerOptions(SourceUnit &Unit);

} // namespace cuclid

#endif
