#ifndef CUCLID_HOST_RAWTOKENS_H
#define CUCLID_HOST_RAWTOKENS_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuclid {

struct RawToken {
  clang::tok::TokenKind Kind;
  llvm::StringRef Text; ///< A part of the text that was lexed.
  bool StartsLine;
  bool FollowsSpace;
};

/// The tokens of C++ text, with no preprocessing and no comments.
std::vector<RawToken> rawTokens(llvm::StringRef Text);

/// \p Text as a C++ string literal.
std::string quoted(llvm::StringRef Text);

} // namespace cuclid

#endif
