#ifndef CUCLID_IR_VERIFY_H
#define CUCLID_IR_VERIFY_H

#include "IR/Module.h"

namespace cuclid::ir {

/// Checks the invariants of IR/Code.h: operand types, scopes, jump targets, and
/// that no node stands in two places. A breach is our fault, so it is reported
/// as an internal error of \p Pass. Returns whether all is well.
bool verify(const Module &M, llvm::StringRef Pass, Diagnostics &Diags);

} // namespace cuclid::ir

#endif
