// Learns which results depend on the order of threads, from runs of the
// reference in several orders.
//
// A few runs do not show every word that can vary. So a store that has written
// one such word is distrusted everywhere in that buffer, and the others are
// not.
#ifndef CUCLID_VERIFY_ORDER_H
#define CUCLID_VERIFY_ORDER_H

#include "Memory.h"

#include <set>

namespace cuclid::verify {

class OrderStudy {
public:
  struct Facts {
    bool Varies = false;
    /// Every order gave the same elements, if at other places: an appended
    /// list.
    bool IsPermuted = true;
    /// A few bits of each word's first value, and a bit for "has varied".
    std::vector<uint8_t> Digests;
    uint64_t Whole = 0, Elements = 0; ///< Hashes, in order and as a multiset.
    std::set<Mark> Distrusted;
  };

  /// Takes in the memory after one more run. Where threads add real numbers
  /// atomically, order changes their last bits, which is only rounding.
  void observe(const Memory &After, bool AddsReals);

  /// Null unless the buffer depends on order.
  const Facts *varying(const Buffer &Of) const;
  /// Whether the word at \p Offset, as the last run left it, may be otherwise.
  bool excuses(const Buffer &In, size_t Offset) const;
  /// The name of the first thing that varies; empty if nothing does.
  std::string example(const Memory &Of) const;

  unsigned Runs = 0;

private:
  std::map<const Buffer *, Facts> Known;
};

/// The objects that a buffer is a row of.
struct Rows {
  explicit Rows(const Buffer &Of);
  /// Of the rows in \p Bytes, whatever their order.
  uint64_t hash(const char *Bytes) const;

  size_t Start = 0, Size = WordBytes, Count = 0;
};

} // namespace cuclid::verify

#endif
