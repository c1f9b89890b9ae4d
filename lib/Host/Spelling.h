// Names types and declarations so that the host compiler, at the end of the
// file, finds the same ones. Clang's printer is for people: it writes
// "(anonymous namespace)" and "(lambda at ...)".
#ifndef CUCLID_HOST_SPELLING_H
#define CUCLID_HOST_SPELLING_H

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>
#include <string>

namespace cuclid {

class Speller {
public:
  explicit Speller(const clang::ASTContext &AST) : AST(AST) {}

  /// Each of these returns nothing for what is local, private or unnamed.
  std::optional<std::string> type(clang::QualType T);
  /// Qualified, and with any template arguments.
  std::optional<std::string> name(const clang::NamedDecl &D);
  /// An expression for the address of a kernel's stub or a variable's twin.
  std::optional<std::string> address(const clang::ValueDecl &D);

  /// Has anything been named by the lambda that is written at \p Where?
  bool namedLambda(clang::SourceLocation Where) const {
    return Lambdas.contains(Where);
  }

private:
  std::optional<std::string> checked(std::string Text);
  std::string spell(clang::QualType T, const std::string &Inner = "");
  std::string spell(const clang::NamedDecl &D);
  std::string spell(const clang::TemplateArgument &Argument);
  std::string spellFunction(const clang::FunctionProtoType &F,
                            const std::string &Inner);
  std::string spellTag(const clang::TagDecl &Tag);
  std::string spellClosure(const clang::CXXRecordDecl &Closure);
  std::string spellScope(const clang::DeclContext &Scope);
  std::string spellList(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  std::string spellAsType(const clang::TemplateArgument &Argument);

  const clang::ASTContext &AST;
  llvm::DenseSet<clang::SourceLocation> Lambdas;
  bool Failed = false;
};

/// A literal with this value, and with the type \p T if there are such
/// literals.
std::string integerLiteral(const llvm::APSInt &Value, clang::QualType T);

/// The anonymous namespace of \p F, if a name outside it hides \p F from
/// qualified lookup. The table relies on its being made inline.
const clang::NamespaceDecl *hiddenNamespace(const clang::FunctionDecl &F);

/// The function that a lambda is written in, through any other lambdas.
const clang::FunctionDecl *
enclosingFunction(const clang::CXXRecordDecl &Closure);

/// The first argument of a lambda's cuclid::Site. All instantiations share it,
/// and so do the parses for host and device.
std::string placeOf(const clang::CXXRecordDecl &Closure);

/// Does the host's stand-in for this lambda keep its signature?
bool isCallableOnHost(const clang::CXXRecordDecl &Closure);

} // namespace cuclid

#endif
