// nvcc's CUDA is not quite Clang's. This is all that makes Clang accept it.
#ifndef CUCLID_FRONTEND_DIALECT_H
#define CUCLID_FRONTEND_DIALECT_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringRef.h"

namespace clang {
class Decl;
class Diagnostic;
class Sema;
} // namespace clang

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cuclid {

/// Shows Clang `k<<<1, 2>>>` where a file has `k << <1, 2 >> >`, as formatters
/// leave it. Nothing else moves.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
joinChevrons(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// Source text after which each declaration is adjusted before Clang checks it:
///  - A redeclaration shares the `__host__` and `__device__` of earlier ones,
///    where Clang would see an overload.
///  - A `__host__ __device__` function passes for inline, so that what it may
///    not do on the device matters only if the device calls it.
///  - A `__shared__` object passes for `__device__`, so that it may have a
///    constructor.
llvm::StringRef beginAdjusting();

/// To be called at the end of the file.
void endAdjusting(clang::Sema &S);

/// Takes the disguises above off \p D, once the parse is over.
void restore(clang::Decl &D);

/// Is this error of Clang's about code that nvcc accepts?
bool nvccAccepts(const clang::Diagnostic &Error);

} // namespace cuclid

#endif
