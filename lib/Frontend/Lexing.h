// What nvcc lets people write and Clang does not, mended before it is parsed.
#ifndef CUCLID_FRONTEND_LEXING_H
#define CUCLID_FRONTEND_LEXING_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cuclid {

/// Shows Clang `k<<<1, 2>>>` where a file has `k << <1, 2 >> >`, as formatters
/// leave it. Nothing else moves.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
joinChevrons(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

///   k<<<{1, 2}, 3>>>                     =>  k<<<dim3{1, 2}, 3>>>
///   asm("mov.u32 %0, %laneid;" : ...)    =>  asm("mov.u32 %0, %%laneid;" :
///   ...)
class TokenMender {
public:
  explicit TokenMender(clang::Preprocessor &PP) : PP(PP) {}

  /// Takes each token on its way to the parser. Returns false if it has put
  /// another before it; the token then comes again.
  bool mend(clang::Token &T);

private:
  void escapeRegisters(clang::Token &Literal);
  void insertDim3(clang::Token &Brace);

  enum class Place : uint8_t { Elsewhere, BeforeSize, InGrid, InAsmText };

  clang::Preprocessor &PP;
  Place At = Place::Elsewhere;
  bool IsGrid = false;
  int Depth = 0;
};

} // namespace cuclid

#endif
