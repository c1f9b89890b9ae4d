#include "Types.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

namespace cuclid::verify {
namespace {

template <class... Ts> std::string digits(Ts... Value) {
  std::array<char, 32> Text{};
  return {Text.data(), std::to_chars(Text.begin(), Text.end(), Value...).ptr};
}

double halfValue(uint64_t Raw) {
  int Exponent = Raw >> 10 & 31;
  double Fraction = Raw & 1023;
  double Size = Exponent == 31 ? (Fraction == 0 ? INFINITY : NAN)
                : Exponent     ? std::ldexp(Fraction + 1024, Exponent - 25)
                               : std::ldexp(Fraction, -24);
  return Raw >> 15 ? -Size : Size;
}

int64_t extendSign(uint64_t Raw, unsigned Bits) {
  return int64_t(Raw << (64 - Bits)) >> (64 - Bits);
}

std::optional<Cell> cellInField(const Type::Field &Member, size_t Offset,
                                uint8_t Wanted, std::string *Path) {
  size_t Start = Member.FirstBit / 8;
  if (Offset < Start)
    return std::nullopt;
  if (Member.Bits) {
    for (size_t Bit = 0; Bit < 8; ++Bit)
      if (Wanted >> Bit & 1 && 8 * Offset + Bit - Member.FirstBit < Member.Bits)
        return Cell{Start, Member.Bits, Member.Of->Is,
                    unsigned(Member.FirstBit % 8), Member.Of};
    return std::nullopt;
  }
  if (Offset - Start >= Member.Of->Size)
    return std::nullopt;
  std::optional<Cell> Found = cellIn(*Member.Of, Offset - Start, Wanted, Path);
  if (Found)
    Found->Offset += Start;
  return Found;
}

} // namespace

std::string hexadecimal(uint64_t Value) { return "0x" + digits(Value, 16); }

uint64_t Cell::read(const char *Base) const {
  if (uint32_t Word = 0; Bits == 32 && !FirstBit) {
    std::memcpy(&Word, Base + Offset, sizeof Word);
    return Word;
  }
  unsigned __int128 Raw = 0;
  std::memcpy(&Raw, Base + Offset, end() - Offset);
  return uint64_t(Raw >> FirstBit) & UINT64_MAX >> (64 - Bits);
}

double Cell::valueOf(uint64_t Raw) const {
  switch (Is) {
  case Sort::Signed:
    return extendSign(Raw, Bits);
  case Sort::Half:
    return halfValue(Raw);
  case Sort::BFloat:
    return std::bit_cast<float>(uint32_t(Raw << 16));
  case Sort::Float:
    return std::bit_cast<float>(uint32_t(Raw));
  case Sort::Double:
    return std::bit_cast<double>(Raw);
  default:
    return Raw;
  }
}

std::string Cell::spell(uint64_t Raw) const {
  if (Is == Sort::Double)
    return digits(valueOf(Raw));
  if (isReal(Is))
    return digits(float(valueOf(Raw)));
  if (Is == Sort::Signed)
    return digits(extendSign(Raw, Bits));
  return Is == Sort::Unsigned ? digits(Raw) : hexadecimal(Raw);
}

std::string Cell::typeName() const {
  if (Declared)
    return Declared->Name;
  if (Is == Sort::Pointer)
    return "void *";
  if (isReal(Is))
    return Is == Sort::Float ? "float" : "double";
  return "int" + std::to_string(Bits) + "_t";
}

std::optional<Cell> cellIn(const Type &Of, size_t Offset, uint8_t Wanted,
                           std::string *Path) {
  if (Of.Is == Sort::Opaque || Of.Is == Sort::Method)
    return Cell{Offset, 8, Sort::Opaque};
  if (Of.Is == Sort::Array) {
    size_t Index = Offset / Of.Element->Size;
    if (Path)
      *Path += "[" + std::to_string(Index) + "]";
    return cellInField({"", 8 * Index * Of.Element->Size, 0, Of.Element},
                       Offset, Wanted, Path);
  }
  if (Of.Is != Sort::Record)
    return Cell{0, unsigned(8 * Of.Size), Of.Is, 0, &Of};
  for (const Type::Field &Member : Of.Fields) {
    std::string Rest;
    if (auto Found =
            cellInField(Member, Offset, Wanted, Path ? &Rest : nullptr)) {
      if (Path)
        *Path += (Member.Name.empty() ? "" : "." + Member.Name) + Rest;
      return Found;
    }
  }
  return std::nullopt;
}

} // namespace cuclid::verify
