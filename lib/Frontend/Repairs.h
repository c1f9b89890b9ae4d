// Some code that nvcc accepts can be told from a mistake only by its types, and
// by then Clang has given up on it. Its errors say where tokens are missing,
// and the file is parsed again with them:
//
//   tile.load<4>(p)           tile.template load<4>(p)
//   pointer > 0               pointer > (void *)0
//   (int)pointer              (int)__cuclid::as_integer(pointer)
//   void_pointer + 4          __cuclid::in_bytes(void_pointer) + 4
//
// The host compiler gets the text as it was written, as it does from nvcc.
#ifndef CUCLID_FRONTEND_REPAIRS_H
#define CUCLID_FRONTEND_REPAIRS_H

#include "clang/Basic/SourceLocation.h"
#include "clang/Lex/Token.h"
#include <map>
#include <set>

namespace clang {
class Diagnostic;
class Preprocessor;
} // namespace clang

namespace cuclid {

class Repairs {
public:
  /// Takes each error of a parse.
  void note(const clang::Diagnostic &Error);

  /// Plans the repairs of those errors, given all that the parser read. Returns
  /// whether any is new.
  bool plan(llvm::ArrayRef<clang::Token> Tokens);

  /// To be called when the parser has been given \p Count tokens of the source.
  void apply(clang::Preprocessor &PP, size_t Count) const;

private:
  /// The arguments are a range of an error, as places among the tokens.
  using Planner = void (Repairs::*)(size_t First, size_t Last);
  void addTemplateKeyword(size_t First, size_t Last);
  void findTemplateName(size_t First, size_t Last);
  void makeZeroPointer(size_t First, size_t Last);
  void convertOperand(size_t First, size_t Last);
  void countInBytes(size_t First, size_t Last);

  /// Puts \p Before and \p After, which are literals, around these tokens.
  void surround(size_t First, size_t Last, llvm::StringRef Before,
                llvm::StringRef After = "");

  struct Insertion {
    llvm::StringRef Text;
    clang::SourceLocation Where;
  };

  std::vector<std::pair<Planner, clang::SourceRange>> Noted;
  llvm::ArrayRef<clang::Token> Read;
  std::set<std::tuple<size_t, size_t, llvm::StringRef>> Planned;
  /// By the token that they precede.
  std::map<size_t, std::vector<Insertion>> Insertions;
};

} // namespace cuclid

#endif
