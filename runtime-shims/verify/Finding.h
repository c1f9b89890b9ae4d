// What the check of one launch comes to.
#ifndef CUCLID_VERIFY_FINDING_H
#define CUCLID_VERIFY_FINDING_H

#include <vector_types.h>

#include <map>
#include <string>
#include <vector>

namespace cuclid::verify {

/// From best to worst.
enum class Verdict {
  Verified,
  Sampled, ///< Verified, on some of its blocks.
  RoundingDependent,
  OrderDependent,
  Unchecked,
  Differs,
  Faults,
};
constexpr size_t VerdictCount = size_t(Verdict::Faults) + 1;

struct Place {
  std::string File;
  unsigned Line = 0, Column = 0;
};

struct Remark {
  Place Where;
  std::string Text;
};

/// One that ends a run of the reference is thrown.
struct Finding {
  Verdict Is = Verdict::Verified;
  std::string Kind; ///< For programs to read, as in "out-of-bounds".
  Remark Main;
  std::vector<Remark> Notes;
  /// The parts of the message, for programs: "element", "block" and so on.
  std::map<std::string, std::string> Facts;
  /// The launch could harm the process, or never end.
  bool IsFatal = false;
};

template <class Triple> std::string spellIndex(const Triple &Index) {
  return "(" + std::to_string(Index.x) + "," + std::to_string(Index.y) + "," +
         std::to_string(Index.z) + ")";
}

/// "1 byte", "2 bytes".
inline std::string counted(size_t Count, const std::string &Noun,
                           const char *Plural = "s") {
  return std::to_string(Count) + " " + Noun + (Count == 1 ? "" : Plural);
}

/// A thread, at a place in the source.
struct Actor {
  Place Where;
  uint3 Block, Thread;

  std::string name() const {
    return "block " + spellIndex(Block) + ", thread " + spellIndex(Thread);
  }
  void blame(Finding &For) const {
    For.Main.Where = Where;
    For.Facts["block"] = spellIndex(Block);
    For.Facts["thread"] = spellIndex(Thread);
  }
};

inline Finding uncheckable(const std::string &Why, const Place &Where = {}) {
  return {Verdict::Unchecked, "unsupported", {Where, Why}};
}

} // namespace cuclid::verify

#endif
