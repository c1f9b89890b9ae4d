// The `#if` structure of a file's text, whichever branches are taken.
#ifndef CUCLID_HOST_CONDITIONALS_H
#define CUCLID_HOST_CONDITIONALS_H

#include "Host/RawTokens.h"
#include "Host/Readings.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuclid {

struct Branch {
  /// The branch around it. The first of a file's is the file, and its own.
  size_t Parent = 0;
  /// Where its directive and its first token are.
  unsigned Directive = 0, Start = 0;
  /// The names in all the conditions from its `#if` to its `#endif`.
  std::vector<llvm::StringRef> Tested;
  /// As in `#ifndef X`, `#define X`: an include guard, or a default.
  bool IsGuard = false;
  /// The rest leave out what is in the branches within it.
  bool HasCode = false;
  /// Has what only means something to a CUDA compiler, such as a kernel.
  bool HasCuda = false;
  /// Has `__host__ __device__`.
  bool HasCodeForBoth = false;
  std::vector<llvm::StringRef> Macros;
  /// The names of its typedefs, aliases and constants.
  std::vector<llvm::StringRef> Declared;

  bool isSkipped(llvm::ArrayRef<Span> Skipped) const;
};

/// The result refers to \p Text.
std::vector<Branch> branchesOf(llvm::StringRef Text);

/// Is it there to tell compilers apart, or the host from the device? The host
/// compiler may then take it although our parse did not.
bool dependsOnCompiler(llvm::ArrayRef<Branch> All, size_t Index);

} // namespace cuclid

#endif
