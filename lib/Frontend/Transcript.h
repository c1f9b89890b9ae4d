#ifndef CUCLID_FRONTEND_TRANSCRIPT_H
#define CUCLID_FRONTEND_TRANSCRIPT_H

#include "clang/Basic/FileEntry.h"
#include "clang/Basic/SourceLocation.h"
#include "clang/Lex/Token.h"
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace clang {
class PPCallbacks;
class Preprocessor;
} // namespace clang

namespace cuclid {

/// What the preprocessor did, which the AST does not tell.
struct Transcript {
  struct Include {
    /// The name in the directive, with its quotes or angle brackets.
    clang::CharSourceRange NameRange;
    std::string Name;
    bool IsAngled;
    clang::FileEntryRef File;
    /// Invalid if a guard kept the file from being read again.
    clang::FileID Entered;
  };

  /// All that the parser read, after macro expansion.
  std::vector<clang::Token> Tokens;
  /// The text of each `_Pragma`, by the token that follows it.
  std::multimap<unsigned, std::string> Pragmas;
  std::vector<Include> Includes;
  /// The range and the name of each `#include` that found no file.
  std::vector<std::pair<clang::CharSourceRange, std::string>> Missing;
  /// The names that `__has_include` asked about.
  std::vector<std::string> Sought;
  /// The inactive branches, with their directives.
  std::vector<clang::SourceRange> Skipped;
  /// Where `__CUDA_ARCH__` is tested or expanded.
  std::vector<clang::SourceLocation> ArchUses;
  /// The templates of References.h that the file uses.
  std::set<std::string> RemovedNames;
};

/// Fills all of \p Out but its tokens and its removed names.
std::unique_ptr<clang::PPCallbacks> transcribe(clang::Preprocessor &PP,
                                               Transcript &Out);

} // namespace cuclid

#endif
