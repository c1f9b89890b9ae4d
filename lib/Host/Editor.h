// Edits are made to the tokens that the parser saw, and must end up in text
// that the preprocessor has yet to read.
//
//  - An edit that covers whole macro uses, or none, changes only that text.
//  - One that cuts into a macro's use has that one use written out in full.
//  - One that is right for every use may ask to change the macro's definition.
//
// No edit changes the line that any remaining code is on.
#ifndef CUCLID_HOST_EDITOR_H
#define CUCLID_HOST_EDITOR_H

#include "Frontend/ParsedUnit.h"
#include "Frontend/Transcript.h"
#include "Host/Readings.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <optional>

namespace cuclid {

/// Places in the transcript's tokens; `Last` is included.
struct TokenRange {
  unsigned First;
  unsigned Last;
};

/// Changes to the text of source files.
class TextEdits {
public:
  explicit TextEdits(const clang::SourceManager &Sources) : Sources(Sources) {}

  /// An edit inside a range that is replaced has no effect.
  void replace(clang::CharSourceRange Range, std::string Text,
               bool IsInMacro = false);
  std::vector<clang::FileID> changedFiles() const;
  std::string result(clang::FileID File) const;
  /// The edits that have an effect. Unlike result, they close up the lines that
  /// they remove.
  std::vector<Reading::Edit> edits(clang::FileID File) const;

private:
  std::vector<Reading::Edit> ordered(clang::FileID File) const;

  const clang::SourceManager &Sources;
  std::map<clang::FileID, std::vector<Reading::Edit>> Changes;
};

class Editor {
public:
  struct Edit {
    enum Placing : uint8_t { Before, Instead, After };
    Placing How;
    TokenRange Tokens;
    std::string Text;
  };

  Editor(const ParsedUnit &Unit, Diagnostics &Diags);

  /// The place of the token at \p Where, which must be one that was parsed.
  unsigned index(clang::SourceLocation Where) const;
  TokenRange range(clang::SourceRange Range) const;
  const clang::Token &operator[](unsigned Index) const { return Tokens[Index]; }

  /// These tokens on one line; with their macros unexpanded, if possible.
  std::string text(TokenRange Range) const;

  void insertBefore(unsigned Index, std::string Text);
  void insertAfter(unsigned Index, std::string Text);
  void replace(TokenRange Range, std::string Text);

  /// Where \p Pieces are spelt, in this order, in the one macro definition or
  /// argument that holds \p Anchor. Empty if they are not all spelt there.
  std::vector<clang::CharSourceRange>
  spellingInMacro(unsigned Anchor, llvm::ArrayRef<TokenRange> Pieces) const;

  /// Makes \p Change by writing \p Text over its tokens' \p Spelling.
  void editInMacro(Edit Change, clang::CharSourceRange Spelling,
                   std::string Text);

  TextEdits finish();

private:
  struct Pending : Edit {
    bool IsInMacro = false;
  };
  /// What becomes of one token of a macro use that is written out.
  struct Mark {
    std::string Before;
    std::string After;
    bool IsRemoved = false;
  };

  TokenRange useAround(unsigned Index) const;
  bool startsUse(unsigned Index) const;
  bool endsUse(unsigned Index) const { return startsUse(Index + 1); }
  bool stringifies(TokenRange Use) const;
  clang::CharSourceRange inFile(TokenRange Range) const;
  std::string print(TokenRange Range) const;
  void place(const Pending &Change);

  const ParsedUnit &Unit;
  const clang::SourceManager &Sources;
  llvm::ArrayRef<clang::Token> Tokens;
  Diagnostics &Diags;
  mutable llvm::DenseMap<clang::SourceLocation, unsigned> Indices;
  mutable unsigned Unindexed = Tokens.size();
  mutable TokenRange LastUse{1, 0};
  std::vector<Pending> Edits;
  /// The uses to write out, by their first token.
  std::map<unsigned, TokenRange> Opened;
  llvm::DenseMap<unsigned, Mark> Marks;
  TextEdits Result;
};

/// Source text on one line, without its comments.
std::string oneLine(const ParsedUnit &Unit, clang::CharSourceRange Range);

} // namespace cuclid

#endif
