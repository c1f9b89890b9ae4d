// How much Cuclid takes on. Each limit is far above what real code needs, and
// below where time, memory or the stack would run out. docs/language.md states
// them.
#ifndef CUCLID_SUPPORT_LIMITS_H
#define CUCLID_SUPPORT_LIMITS_H

#include "llvm/Support/FormatVariadic.h"

namespace cuclid {

struct Limit {
  bool isPassedBy(uint64_t Count) const { return Count > Most; }
  /// With `Hint`, the arguments of Diag::Unsupported.
  std::string what() const { return llvm::formatv(What, Most); }

  uint64_t Most;
  const char *What;
  const char *Hint;
};

namespace limits {
constexpr Limit Tokens = {10'000'000, "a file of more than {0:N} tokens",
                          "split it, or read large tables at run time"};
constexpr Limit Nesting = {
    10'000, "code that nests more than {0:N} deep",
    "each 'else if' and each operator of a chain is a level; use several "
    "statements"};
constexpr Limit CallDepth = {1'000, "a chain of more than {0:N} calls",
                             "use a loop or recursion"};
constexpr Limit Clones = {
    1'000,
    "a function that is used with more than {0:N} mixes of memory spaces",
    "give it fewer pointers that are sometimes to shared or local memory"};
constexpr Limit InlinedSize = {
    500'000,
    "a function of more than {0:N} operations, with the helpers that hold its "
    "barriers and warp operations,",
    "each call of such a helper is a copy of it; call it in a loop"};
constexpr Limit Destructions = {
    50'000, "a function that calls destructors in more than {0:N} places",
    "each way out of a scope destroys all its objects; use smaller scopes"};
constexpr Limit Members = {
    1'000'000, "a type of more than {0:N} members, with those of its members,",
    "use arrays"};
constexpr Limit TypeDepth = {
    1'000, "a type whose members nest more than {0:N} deep", "use arrays"};
constexpr Limit Elements = {
    10'000'000,
    "a static array of more than {0:N} objects with a constexpr constructor",
    "allocate it at run time"};
} // namespace limits

/// While one lives, the main thread's stack can hold code that nests as deeply
/// as the limits allow. Programs that we start later get the usual stack.
class DeepStack {
public:
  DeepStack();
  ~DeepStack();
  DeepStack(const DeepStack &) = delete;
  DeepStack &operator=(const DeepStack &) = delete;

private:
  uint64_t Before;
};

} // namespace cuclid

#endif
