// nvcc's rules for declarations are not quite Clang's. This makes Clang follow
// them.
#ifndef CUCLID_FRONTEND_DIALECT_H
#define CUCLID_FRONTEND_DIALECT_H

#include "llvm/ADT/StringRef.h"

namespace clang {
class Decl;
class Diagnostic;
class Sema;
} // namespace clang

namespace cuclid {

/// Source text after which each declaration is adjusted before Clang checks it:
///  - A redeclaration or specialisation shares the `__host__` and `__device__`
///    of what it declares again, where Clang would see an overload.
///  - A member that is `= default` runs wherever it can, whatever it says.
///  - A `__host__ __device__` function passes for inline, so that what it may
///    not do on the device matters only if the device calls it.
///  - A `__shared__` object passes for `__device__`, so that it may have a
///    constructor.
llvm::StringRef beginAdjusting(clang::Sema &S);

/// To be called at the end of the file.
void endAdjusting(clang::Sema &S);

/// Takes the disguises above off \p D, once the parse is over.
void restore(clang::Decl &D);

/// Is this error of Clang's about code that nvcc accepts?
bool nvccAccepts(const clang::Diagnostic &Error);

} // namespace cuclid

#endif
