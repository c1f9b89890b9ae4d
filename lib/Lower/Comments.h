#ifndef CUCLID_LOWER_COMMENTS_H
#define CUCLID_LOWER_COMMENTS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace cuclid {

/// The comments of the user's files. Libraries' comments are not carried over.
class Comments {
public:
  explicit Comments(const clang::ASTContext &AST) : AST(AST) {}

  /// A comment, or a conditional directive, which has no text.
  struct Item {
    enum Form : uint8_t { Comment, OnDirective, If, Else, EndIf };
    Form Kind;
    bool StartsLine;
    unsigned Offset;
    unsigned Line;
    unsigned LastLine;
    std::string Text;
  };

  /// All in \p Range, outside macros.
  llvm::ArrayRef<Item> within(clang::SourceRange Range);
  /// The comment that opens the main file.
  std::string heading();
  /// The comments that stand just above the line of \p Where.
  std::string above(clang::SourceLocation Where);
  /// The comment that follows \p Where on its line.
  std::string beside(clang::SourceLocation Where);
  /// Both, as one.
  std::string around(clang::SourceLocation Where);

  /// Is the line before \p Line, in the file of \p InFile, blank?
  bool followsBlank(clang::SourceLocation InFile, unsigned Line) const;

private:
  const std::vector<Item> &of(clang::FileID File);

  const clang::ASTContext &AST;
  std::map<clang::FileID, std::vector<Item>> Files;
};

} // namespace cuclid

#endif
