// The source's types, as far as comparing memory and naming its parts needs.
#ifndef CUCLID_VERIFY_TYPES_H
#define CUCLID_VERIFY_TYPES_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cuclid::verify {

enum class Sort : uint8_t {
  Opaque, ///< Bytes of which nothing is known.
  Signed,
  Unsigned,
  Half,
  BFloat,
  Float,
  Double,
  Pointer,
  Method, ///< A pointer to a member function.
  Array,
  Record,
};

inline bool isReal(Sort Of) { return Of >= Sort::Half && Of <= Sort::Double; }

struct Type {
  struct Field {
    std::string Name;
    size_t FirstBit;
    unsigned Bits; ///< 0 unless it is a bit-field.
    const Type *Of;
  };

  std::string Name;
  Sort Is = Sort::Opaque;
  size_t Size = 0;
  const Type *Element = nullptr;
  std::vector<Field> Fields;
  bool HoldsPointers = false;
};

/// One number in memory.
struct Cell {
  size_t Offset;
  unsigned Bits;
  Sort Is;
  unsigned FirstBit = 0; ///< In its first byte.
  const Type *Declared = nullptr;

  size_t end() const { return Offset + (FirstBit + Bits + 7) / 8; }
  uint64_t read(const char *Base) const;
  double valueOf(uint64_t Raw) const;
  std::string spell(uint64_t Raw) const;
  std::string typeName() const;
};

/// The number in an object of type \p Of that holds any of the \p Wanted bits
/// of the byte at \p Offset; none if those are padding. Adds the way to it,
/// such as
/// `.v[2]`, to \p Path.
std::optional<Cell> cellIn(const Type &Of, size_t Offset, uint8_t Wanted,
                           std::string *Path = nullptr);

std::string hexadecimal(uint64_t Value);

} // namespace cuclid::verify

#endif
