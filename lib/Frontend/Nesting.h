// Clang, and all that follows it, recurse over code. This tells from the tokens
// how deep they will go, in time to refuse.
#ifndef CUCLID_FRONTEND_NESTING_H
#define CUCLID_FRONTEND_NESTING_H

#include "clang/Basic/TokenKinds.h"
#include <vector>

namespace cuclid {

class NestingGauge {
public:
  /// Takes the next token, and returns the depth of the tree so far: the open
  /// brackets, and the statements and operators that each one holds in a chain.
  size_t take(clang::tok::TokenKind Kind);

private:
  void closeTighterThan(int Level);

  /// How tightly each link of the chain binds.
  std::vector<int> Links;
  bool AfterStatement = false;
};

} // namespace cuclid

#endif
