// What nvcc lets people write and Clang does not, mended before it is parsed.
#ifndef CUCLID_FRONTEND_LEXING_H
#define CUCLID_FRONTEND_LEXING_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringRef.h"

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

/// The text that Clang is shown for a file that holds \p Text.
std::string withChevronsJoined(const std::string &Text);

/// Supplies what nvcc does without:
///   k<<<{1, 2}, 3>>>              k<<<dim3{1, 2}, 3>>>
///   asm("mov %0, %laneid;" ...    asm("mov %0, %%laneid;" ...
///   asm(... : "r"(a) "r"(b))      asm(... : "r"(a), "r"(b))
class TokenMender {
public:
  explicit TokenMender(clang::Preprocessor &PP) : PP(PP) {}

  /// Takes each token on its way to the parser. Returns false if it has put
  /// another before it; the token then comes again.
  bool mend(clang::Token &T);

private:
  void escapeRegisters(clang::Token &Literal);
  void insertBefore(clang::Token &T, clang::tok::TokenKind Kind,
                    llvm::StringRef Name = "");

  enum class Place : uint8_t { Elsewhere, Launch, AsmText, AsmOperands };

  clang::Preprocessor &PP;
  Place At = Place::Elsewhere;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  /// Of brackets, since the launch or the asm began.
  int Depth = 0;
};

} // namespace cuclid

#endif
