// The IR's types are C's, with CUDA's layout. They are interned by the module,
// so equal types are equal pointers.
#ifndef CUCLID_IR_TYPE_H
#define CUCLID_IR_TYPE_H

#include "Support/Diagnostics.h"
#include <compare>
#include <cstdint>

namespace cuclid::ir {

struct Record;

enum class Space : uint8_t {
  Unknown, ///< Until the address-spaces pass.
  Private,
  Global,
  Local,
  Constant,
  Tagged, ///< Chosen at run time, and held in the pointer's top bits.
};

/// "global", "local"...
llvm::StringRef spaceName(Space S);

/// How a pointer reaches its target.
struct Access {
  Space In = Space::Unknown;
  bool Const = false;
  bool Volatile = false;
  /// The target may also be reached as another type: `may_alias`.
  bool Aliased = false;

  auto operator<=>(const Access &) const = default;
};

enum class TypeKind : uint8_t {
  Void,
  Bool,
  Int,
  Float,
  Pointer,
  Array,
  Record
};

struct Type {
  TypeKind Kind = TypeKind::Void;
  unsigned Bits = 0;             ///< Int, Float
  bool Signed = false;           ///< Int
  const Type *Element = nullptr; ///< Pointer, Array
  uint64_t Count = 0;            ///< Array
  Access Via;                    ///< Pointer
  Record *Rec = nullptr;         ///< Record
  bool PerLane =
      false; ///< Int, Float: a vector, of one for each lane of a gang.

  auto operator<=>(const Type &) const = default;

  bool isVoid() const { return Kind == TypeKind::Void; }
  bool isBool() const { return Kind == TypeKind::Bool; }
  bool isInt() const { return Kind == TypeKind::Int; }
  bool isFloat() const { return Kind == TypeKind::Float; }
  bool isPointer() const { return Kind == TypeKind::Pointer; }
  bool isArray() const { return Kind == TypeKind::Array; }
  bool isRecord() const { return Kind == TypeKind::Record; }
  bool isArithmetic() const { return isBool() || isInt() || isFloat(); }
  bool isAggregate() const { return isArray() || isRecord(); }
  /// One of OpenCL's own vector types.
  bool isVector() const;

  uint64_t size() const;
  uint64_t align() const;
  /// This type, less any array dimensions.
  const Type *withoutArrays() const;
  /// Is this type, or any member or element of it, one that \p Test accepts?
  /// Does not look behind pointers.
  bool holds(llvm::function_ref<bool(const Type *)> Test) const;
  bool holdsPointer() const;
  /// A local or private pointer, which a device may keep in fewer bytes.
  bool holdsNarrowPointer() const;
  /// OpenCL's name for a void or arithmetic type.
  llvm::StringRef scalarName() const;
  /// Stands for any type inside a generated name: "float_ptr".
  std::string shortName() const;
};

/// Are they the same type, but for how their pointers reach their targets?
bool similar(const Type *A, const Type *B);

/// The author's name for an arithmetic type: a typedef or an enum. It only
/// changes how a declaration is spelt.
struct Alias {
  std::string Name;
  const Type *Ty = nullptr;
  Loc Where;
};

struct Field {
  std::string Name;
  const Type *Ty = nullptr;
  uint64_t Offset = 0;
  bool Volatile = false;
  const Alias *Spelling = nullptr;
  std::string Comment;
  std::string Trailing; ///< A comment at the end of its line.
};

enum class RecordKind : uint8_t {
  Struct,
  Union,
  Vector, ///< Built into OpenCL, like `float4`.
  Helper, ///< Defined by our `.cl` helpers.
};

struct Record {
  RecordKind Kind = RecordKind::Struct;
  std::string Name;
  /// Records of two files with one link name are one record.
  std::string LinkName;
  uint64_t Size = 0;
  uint64_t Align = 1;
  /// By rising offset. The gaps are padding.
  std::vector<Field> Fields;
  Loc Where;
  std::string Comment;

  /// Appends a field at its natural offset, and returns its index.
  unsigned addField(std::string FieldName, const Type *Ty,
                    uint64_t MinAlign = 1);
};

} // namespace cuclid::ir

#endif
