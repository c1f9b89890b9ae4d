#ifndef CUCLID_PRINT_CONTENTS_H
#define CUCLID_PRINT_CONTENTS_H

#include "IR/Module.h"
#include "llvm/ADT/SetVector.h"

namespace cuclid {

/// All that a module's text must define besides its functions, each thing after
/// what it depends on.
struct Contents {
  explicit Contents(const ir::Module &M);

  struct TypeDefinition {
    enum Form : uint8_t {
      Record,
      Forward, ///< For a record that is pointed to before it is complete.
      Aliased, ///< The `may_alias` twin of a type.
    };
    Form Kind;
    const ir::Type *Ty;
  };

  llvm::SetVector<llvm::StringRef> Helpers; ///< Files besides cuclid.cl.
  llvm::SetVector<const ir::Constant *> Constants;
  llvm::SetVector<const ir::Alias *> Aliases;
  std::vector<TypeDefinition> Types;
  llvm::SetVector<const ir::Var *> Tables;
};

/// The type whose `may_alias` twin the pointer \p Ty points to, or null.
const ir::Type *aliasedTarget(const ir::Type *Ty);

} // namespace cuclid

#endif
