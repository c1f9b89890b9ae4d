// An OpenCL C file as a list of definitions. The translator, the runtime and a
// ported tree's build all read kernels through this, so they agree on whether
// someone has edited one.
#ifndef CUCLID_TEXT_KERNELTEXT_H
#define CUCLID_TEXT_KERNELTEXT_H

#include "Words.h"

#include <cstdint>
#include <unordered_map>

namespace cuclid::text {

/// A shared header has what only some files can use under `#ifdef` of a macro
/// that starts like this.
constexpr std::string_view UsePrefix = "CUCLID_USE_";

struct Definition {
  enum Form : uint8_t {
    Include,
    Setting, ///< A directive that may change the meaning of anything.
    Macro,
    Declaration,
    Function,
    Kernel,
  };
  Form Kind;
  Words Names;
  Words Tokens;
  /// The directives of the conditionals around it.
  Words Conditions;
  /// It stands under `#ifdef cl_khr_fp64`, which is not among the conditions.
  bool NeedsDouble = false;
  /// The other definitions that it names.
  std::vector<size_t> Uses;

  /// From its first token to its last.
  std::string_view text() const;
  /// Of a function or kernel, without the brackets.
  Cursor parameters() const;
  Cursor body() const;
};

/// It refers to the text that it was given.
class KernelText {
public:
  explicit KernelText(std::string_view Source);

  const std::vector<Definition> &definitions() const { return All; }
  /// The last definition of \p Name, or null.
  const Definition *find(Word Name) const;
  /// \p From, and all that it names, directly or not.
  std::vector<const Definition *> reached(const Definition &From) const;

  /// Stands for the tokens of \p Kernel and of all that can change its meaning.
  /// Comments, layout, the order of definitions and the rest of the file do not
  /// count.
  uint64_t fingerprint(const Definition &Kernel) const;

private:
  std::vector<Definition> All;
  std::unordered_map<Word, std::vector<size_t>> ByName;
  std::vector<uint64_t> Hashes;
  /// With `##`, a definition may use a name that it does not spell.
  bool Pastes = false;
};

} // namespace cuclid::text

#endif
