#include "Sobol.h"

#include "Memory.h"

#include <boost/random/detail/sobol_table.hpp>

#include <array>
#include <new>
#include <sys/mman.h>
#include <unistd.h>

namespace cuclid::rand {
namespace {

using JoeKuo = boost::random::detail::qrng_tables::sobol;
static_assert(JoeKuo::max_dimension >= SobolDimensions);

/// The first dimension has no polynomial, and is van der Corput's sequence.
std::array<uint64_t, 64> vectorsOf(unsigned Dimension) {
  std::array<uint64_t, 64> Vectors{};
  unsigned Polynomial = Dimension ? JoeKuo::polynomial(Dimension - 1) : 0;
  unsigned Degree = Dimension ? 31 - __builtin_clz(Polynomial) : 64;
  for (unsigned I = 0; I < Degree; ++I)
    Vectors[I] = uint64_t(Dimension ? JoeKuo::minit(Dimension - 1, I) : 1)
                 << (63 - I);
  for (unsigned I = Degree; I < 64; ++I) {
    Vectors[I] = Vectors[I - Degree] >> Degree;
    for (unsigned Back = 1; Back <= Degree; ++Back)
      if (Polynomial >> (Degree - Back) & 1)
        Vectors[I] ^= Vectors[I - Back];
  }
  return Vectors;
}

/// Programs take as many dimensions as they like, with no call that could
/// refuse. So the table is followed by pages that cannot be read.
template <class Row> Row *makeTable() {
  size_t Bytes = SobolDimensions * sizeof(Row);
  size_t Readable = alignUp(Bytes, sysconf(_SC_PAGESIZE));
  void *Pages = mmap(nullptr, Readable + CurandDimensions * sizeof(Row),
                     PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Pages == MAP_FAILED || mprotect(Pages, Readable, PROT_READ | PROT_WRITE))
    throw std::bad_alloc();
  Row *Table =
      reinterpret_cast<Row *>(static_cast<char *>(Pages) + Readable - Bytes);
  constexpr size_t Bits = std::extent_v<Row>;
  for (unsigned Dimension = 0; Dimension < SobolDimensions; ++Dimension) {
    std::array<uint64_t, 64> Vectors = vectorsOf(Dimension);
    for (size_t I = 0; I < Bits; ++I)
      Table[Dimension][I] = Vectors[I] >> (64 - Bits);
  }
  return Table;
}

} // namespace

curandDirectionVectors32_t *directionVectors32() {
  static auto *Table = makeTable<curandDirectionVectors32_t>();
  return Table;
}

curandDirectionVectors64_t *directionVectors64() {
  static auto *Table = makeTable<curandDirectionVectors64_t>();
  return Table;
}

} // namespace cuclid::rand
