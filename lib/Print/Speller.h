#ifndef CUCLID_PRINT_SPELLER_H
#define CUCLID_PRINT_SPELLER_H

#include "Print/Names.h"

namespace cuclid {

/// Spells declarations and expressions in OpenCL C.
class Speller {
public:
  explicit Speller(const Names &Named) : Named(Named) {}

  /// `__global const float` and `*rows[4]`. Declarations can be joined with a
  /// comma if their specifiers agree.
  struct Declaration {
    std::string Specifiers;
    std::string Declarator;

    std::string str() const {
      return Declarator.empty() ? Specifiers : Specifiers + " " + Declarator;
    }
  };

  /// \p Via describes the declared thing itself.
  Declaration declare(const ir::Type *Ty, std::string Declarator = "",
                      ir::Access Via = {}, const ir::Alias *Spelling = nullptr,
                      llvm::ArrayRef<ir::Expr *> Extents = {}) const;
  /// With ` = Value`, if there is a value.
  Declaration declare(const ir::Var *V, const ir::Expr *Value = nullptr) const;

  /// A whole expression: a statement, a condition, an index.
  std::string expression(const ir::Expr *E) const;
  /// Safe beside any operator, as a macro's body must be.
  std::string closed(const ir::Expr *E) const;
  llvm::StringRef nameOf(const ir::Field &F) const;

private:
  struct Text {
    std::string Spelt;
    unsigned Precedence;
  };

  Text spell(const ir::Expr *E) const;
  Text spellOperator(const ir::Expr *E) const;
  /// Bracketed if it binds less tightly than \p Precedence.
  std::string operand(const ir::Expr *E, unsigned Precedence) const;
  std::string arguments(llvm::ArrayRef<ir::Expr *> Args) const;
  std::string initializer(const ir::Expr *E) const;
  std::string assembly(const ir::Expr *E) const;
  std::string vector(const ir::Expr *E) const;
  llvm::StringRef baseName(const ir::Type *Ty, const ir::Alias *Spelling) const;

  const Names &Named;
};

/// How a record's offsets are had from C's layout rules.
struct Padding {
  explicit Padding(const ir::Record &R);

  /// The bytes to put before each field, and after the last.
  llvm::SmallVector<uint64_t> Before;
  bool Packed = false;
  /// Must the record's alignment be stated?
  bool Aligned = false;
  /// Must a union start with a member that covers all its bytes? NVIDIA's
  /// compiler copies one as its first large member, and skips that one's gaps.
  bool Covered = false;
};

} // namespace cuclid

#endif
