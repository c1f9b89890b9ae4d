#ifndef CUCLID_FRONTEND_DECLARATIONS_H
#define CUCLID_FRONTEND_DECLARATIONS_H

#include "Frontend/ParsedUnit.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class Decl;
class DeclContext;
} // namespace clang

namespace cuclid {

/// Visits all declarations in \p Scope at any depth, with templates' patterns
/// and instantiations and functions' locals, without walking any statement.
void forEachDecl(const clang::DeclContext &Scope,
                 llvm::function_ref<void(clang::Decl &)> Visit);

/// Is \p Where in one of the CUDA headers that come with Cuclid?
bool isInOurHeader(const ParsedUnit &Unit, clang::SourceLocation Where);

/// Does the source say `__device__`, `__constant__` or `__managed__` of this
/// variable? Clang adds such attributes to constants by itself.
bool isDeviceVariable(const clang::VarDecl &V);

bool isManaged(const clang::VarDecl &V);

/// Fills the unit's lists of kernels, variables and exported functions.
void collectDeviceCode(ParsedUnit &Unit, Diagnostics &Diags);

} // namespace cuclid

#endif
