// The text of an inline PTX statement, taken apart.
#ifndef CUCLID_PTX_SYNTAX_H
#define CUCLID_PTX_SYNTAX_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cuclid::ptx {

/// What a register holds. Half-precision values and 128 bits are plain bits.
struct Type {
  enum Class : uint8_t { Unsigned, Signed, Float, Predicate, Pointer };

  /// The type of a modifier such as "u32"; none for any other word.
  static std::optional<Type> named(llvm::StringRef Modifier);
  /// Its name in cuclid/ptx/types.h.
  std::string spelling() const;
  bool operator==(const Type &) const = default;

  Class Kind = Unsigned;
  unsigned Bits = 32;
};

struct Operand {
  enum Form : uint8_t {
    Name,    ///< A register, a label, or `_`. The statement's own are "%0"...
    Integer, ///< `Value`
    Single,  ///< `Value` holds the bits of a float.
    Double,  ///< `Value` holds the bits of a double.
    Address, ///< [Parts[0] + Value]
    Vector,  ///< {Parts...}
    Pair,    ///< Parts[0]|Parts[1]
  };

  Form Kind = Name;
  std::string Text;
  int64_t Value = 0;
  bool Negated = false; ///< `!p`
  std::vector<Operand> Parts;
};

struct Line {
  enum Form : uint8_t { Instruction, Register, Label, Open, Close };

  /// The words between the dots of an instruction, the operation first.
  llvm::SmallVector<llvm::StringRef> words() const;
  bool has(llvm::StringRef Modifier) const;

  Form Kind = Instruction;
  /// "add.cc.u32", or the name that is declared.
  std::string Text;
  Type Declared;
  std::optional<Operand> Guard;
  std::vector<Operand> Operands;
};

/// The error quotes the part of \p Text that was not understood.
llvm::Expected<std::vector<Line>> parse(llvm::StringRef Text);

} // namespace cuclid::ptx

#endif
