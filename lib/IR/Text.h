// The IR's text form: what object files carry under -rdc, and what tests of one
// pass read and check.
#ifndef CUCLID_IR_TEXT_H
#define CUCLID_IR_TEXT_H

#include "IR/Module.h"
#include "llvm/Support/Error.h"

namespace cuclid::ir {

void writeText(const Module &M, llvm::raw_ostream &OS);

/// Adds what \p Text defines to \p M. Reading several texts links them: what
/// has the same link name is one thing, and a definition replaces a
/// declaration.
llvm::Error readText(llvm::StringRef Text, Module &M);

} // namespace cuclid::ir

#endif
