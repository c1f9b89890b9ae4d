#ifndef CUCLID_PRINT_STATEMENTS_H
#define CUCLID_PRINT_STATEMENTS_H

#include "Print/Speller.h"

namespace cuclid {

/// Prints what stands between a function's braces.
void printBody(const ir::Block &Body, const Speller &Spell,
               llvm::raw_ostream &OS);

/// The end of a line: \p Comment, if there is one, and a newline.
inline std::string endOfLine(llvm::StringRef Comment) {
  return Comment.empty() ? "\n" : " " + Comment.str() + "\n";
}

} // namespace cuclid

#endif
