// What a launch knows and a compiler does not, and a kernel's text with that
// compiled in.
//
//   __kernel void k(__global float *p, int n) {
//     =>   __kernel void k(__global float *restrict p, int cuclid_given_n) {
//            int n = 1000UL;
#ifndef CUCLID_RUNTIME_ASSUMPTIONS_H
#define CUCLID_RUNTIME_ASSUMPTIONS_H

#include <cuclid/module.h>
#include <vector_types.h>

#include <array>
#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>

namespace cuclid {

/// Some numbered facts. Those below `Block` are about the kernel's parameter of
/// that position: an integer's value, or the hash of a table's contents.
struct Assumptions {
  enum Fact : unsigned {
    Block = Entry::MostFixable,
    Apart, ///< No two pointers are to one allocation.
    Count
  };

  bool has(unsigned Which) const { return Known >> Which & 1; }
  void set(unsigned Which, uint64_t Value) {
    Known |= uint64_t(1) << Which;
    Values[Which] = Value;
  }
  void setBlock(dim3 Shape);
  /// A bit for each fact of this set that \p Other lacks or contradicts.
  uint64_t brokenBy(const Assumptions &Other) const;

  /// As "x,y,z". Needs that fact.
  std::string blockShape() const;
  /// \p Source with these facts about \p Kernel, all but the block's shape
  /// under the native target. \p Tables are the contents of those that are
  /// assumed.
  std::string appliedTo(std::string_view Source, const Entry &Kernel,
                        const std::map<unsigned, std::string> &Tables) const;

  uint64_t Known = 0;
  std::array<uint64_t, Count> Values{};
};

/// Calls \p Visit with the position of each set bit.
template <class Function>
void forEachBit(uint64_t Bits, const Function &Visit) {
  for (; Bits; Bits &= Bits - 1)
    Visit(unsigned(__builtin_ctzll(Bits)));
}

/// As numbers on one line.
std::ostream &operator<<(std::ostream &Out, const Assumptions &Set);
std::istream &operator>>(std::istream &In, Assumptions &Set);

} // namespace cuclid

#endif
