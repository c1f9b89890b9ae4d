#ifndef CUCLID_LOWER_LOWER_H
#define CUCLID_LOWER_LOWER_H

#include "Frontend/ParsedUnit.h"
#include "IR/Module.h"

namespace clang {
class CXXRecordDecl;
class NamedDecl;
} // namespace clang

namespace cuclid {

struct LoweredUnit {
  ir::Module Module;
  /// The link name of each of the unit's kernels and variables.
  llvm::DenseMap<const clang::NamedDecl *, std::string> LinkNames;
  /// The classes whose layout the device code relies on.
  std::vector<const clang::CXXRecordDecl *> Records;
  /// The constants at namespace or class scope whose values it holds.
  std::vector<const clang::VarDecl *> Constants;
};

/// Turns the unit's kernels and variables, and all they use, into IR: C++ goes
/// away here. What cannot be translated becomes an ir::Problem of its function,
/// which is an error only if a kernel turns out to reach it.
LoweredUnit lower(const ParsedUnit &Unit, Diagnostics &Diags);

} // namespace cuclid

#endif
