#ifndef CUCLID_FRONTEND_PARSEDUNIT_H
#define CUCLID_FRONTEND_PARSEDUNIT_H

#include "Support/Diagnostics.h"
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class FunctionDecl;
class Preprocessor;
class Sema;
class SourceLocation;
class SourceManager;
class VarDecl;
} // namespace clang

namespace cuclid {

struct ParseRequest;
struct Transcript;

/// One CUDA file as the device sees it, parsed without error.
struct ParsedUnit {
  clang::ASTContext &AST;
  clang::Sema &Sema;
  clang::Preprocessor &PP;
  const ParseRequest &Request;
  const Transcript &Preprocessed;

  /// Definitions and instantiations, never templates, in a stable order.
  std::vector<const clang::FunctionDecl *> Kernels;
  /// `__device__`, `__constant__` and `__managed__`, at namespace scope.
  std::vector<const clang::VarDecl *> Variables;
  /// Device functions that other files may call. Empty without -rdc.
  std::vector<const clang::FunctionDecl *> Exported;

  /// Under -rdc, sets this file's internal symbols apart from other files'.
  /// Empty without it.
  std::string Id;
};

/// Where the user would look for \p Where: outside any macro's definition.
Loc locate(const clang::SourceManager &Sources, clang::SourceLocation Where);

} // namespace cuclid

#endif
