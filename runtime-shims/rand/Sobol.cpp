#include "Sobol.h"

#include <array>
#include <cstdint>
#include <cstring>

#if !__has_include("joe_kuo.inc")
#error "ported without cuRAND: copy joe_kuo.inc here from TOOLKIT/runtime/rand"
#endif

namespace cuclid::rand {
namespace {

constexpr char JoeKuo[] =
#include "joe_kuo.inc"
    ;

/// Reads the fields of a line of that table.
class Fields {
public:
  explicit Fields(const char *Line) : Line(Line) {}

  uint64_t take(unsigned Bits) {
    uint64_t Value = 0;
    for (; Bits; --Bits, ++Taken)
      Value = Value << 1 | ((Line[Taken / 6] - '0') >> (5 - Taken % 6) & 1);
    return Value;
  }

private:
  const char *Line;
  unsigned Taken = 0;
};

std::array<uint64_t, 64> vectorsOf(Fields Row) {
  const unsigned Degree = Row.take(5);
  const uint64_t Polynomial = Row.take(Degree - 1) << 1 | 1;
  std::array<uint64_t, 64> Vectors{};
  for (unsigned I = 0; I < Degree; ++I)
    Vectors[I] = (Row.take(I) << 1 | 1) << (63 - I);
  for (unsigned I = Degree; I < 64; ++I) {
    Vectors[I] = Vectors[I - Degree] >> Degree;
    for (unsigned Back = 1; Back <= Degree; ++Back)
      Vectors[I] ^= Vectors[I - Back] * (Polynomial >> (Degree - Back) & 1);
  }
  return Vectors;
}

} // namespace

template <class Word> std::vector<Word> directionVectors(unsigned Dimensions) {
  constexpr unsigned Bits = 8 * sizeof(Word);
  std::vector<Word> All;
  All.reserve(size_t(Dimensions) * Bits);
  // The first dimension has no polynomial, and is van der Corput's sequence.
  for (unsigned I = 0; I < Bits; ++I)
    All.push_back(Word(1) << (Bits - 1 - I));
  for (const char *Line = JoeKuo; --Dimensions;) {
    Line = std::strchr(Line, '\n') + 1;
    const std::array<uint64_t, 64> Vectors = vectorsOf(Fields(Line));
    for (unsigned I = 0; I < Bits; ++I)
      All.push_back(Vectors[I] >> (64 - Bits));
  }
  return All;
}

template std::vector<unsigned> directionVectors(unsigned);
template std::vector<unsigned long long> directionVectors(unsigned);

} // namespace cuclid::rand
