// The reference: the original device code, compiled for the host, which
// `cuclid verify` runs beside each launch.
//
// It shares the parse with the translator, and nothing after it. Clang's own
// code generator makes LLVM IR of the AST; that IR gets NVIDIA's arithmetic,
// and calls the verifier for every access to memory and every meeting of
// threads. runtime-shims/verify is the other side of those calls.
#ifndef CUCLID_VERIFY_REFERENCE_H
#define CUCLID_VERIFY_REFERENCE_H

#include "Frontend/ParsedUnit.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cuclid {

/// Returns LLVM bitcode. It changes the AST, so it must be its last user.
llvm::Expected<std::string> emitReference(const ParsedUnit &Unit);

/// Links the bitcode of one file, or of the files of a device link, and returns
/// an object file for the host.
llvm::Expected<std::string>
compileReference(llvm::ArrayRef<std::string> Bitcodes);

} // namespace cuclid

#endif
