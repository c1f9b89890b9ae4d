// A ported tree holds each header once, so its edits are made only when all the
// files that include it are known. Until then, they are kept in this form.
#ifndef CUCLID_HOST_READINGS_H
#define CUCLID_HOST_READINGS_H

#include <string>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cuclid {

class TextEdits;
struct Transcript;

/// Bytes of a file, up to but not including `End`.
struct Span {
  unsigned Begin = 0;
  unsigned End = 0;

  auto operator<=>(const Span &) const = default;
  bool holds(Span Part) const { return Begin <= Part.Begin && Part.End <= End; }
};

/// One pass of the preprocessor over one file.
struct Reading {
  struct Edit {
    Span At;
    std::string Text;
    /// To a macro's definition, where it is right for every file.
    bool IsInMacro = false;
  };
  struct Include {
    /// The name in the directive, with its quotes or angle brackets.
    Span At;
    std::string Name;
    bool IsAngled = false;
    /// Empty if there is no such file.
    std::string Path;
    /// For the tree to fill in: whether it has a copy of that file.
    bool IsCarried = false;
  };

  std::string Path;
  /// For the tree to fill in: of the file as it was read.
  std::string Digest;
  bool IsSystem = false;
  /// In order, and none within another.
  std::vector<Edit> Edits;
  /// The inactive branches, with their directives.
  std::vector<Span> Skipped;
  std::vector<Include> Includes;
};

struct Readings {
  /// The source comes first.
  std::vector<Reading> Files;
  /// What the command line includes. Their spans mean nothing.
  std::vector<Reading::Include> Forced;
  /// The names that `__has_include` asked about.
  std::vector<std::string> Sought;
  bool DefinesMain = false;
};

/// \p Edits may be null.
Readings readingsOf(const clang::Preprocessor &PP, const Transcript &Read,
                    const TextEdits *Edits);

} // namespace cuclid

#endif
