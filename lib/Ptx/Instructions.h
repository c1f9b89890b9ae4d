// Looks instructions up in Instructions.def, which explains the columns.
#ifndef CUCLID_PTX_INSTRUCTIONS_H
#define CUCLID_PTX_INSTRUCTIONS_H

#include "Ptx/Syntax.h"

namespace cuclid::ptx {

struct Row {
  enum Class : uint8_t { Kept, Replaced, Register };

  Class Kind;
  llvm::StringRef Pattern, Operands, Meaning;
};

/// All of them, from which docs/supported.md is made too.
llvm::ArrayRef<Row> rows();

struct Match {
  const Row *Found;
  /// For each word of the pattern, the modifier that it took, if any.
  llvm::SmallVector<llvm::StringRef> Taken;
};

std::optional<Match> findInstruction(const Line &Instruction);
const Row *findSpecialRegister(llvm::StringRef Name);

} // namespace cuclid::ptx

#endif
