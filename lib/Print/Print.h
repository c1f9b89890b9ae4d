#ifndef CUCLID_PRINT_PRINT_H
#define CUCLID_PRINT_PRINT_H

#include "Print/Names.h"

namespace cuclid {

/// Spells a module that has been through every pass as OpenCL C 1.2, indented
/// but with no line broken. The printer decides nothing: that is for passes.
void printOpenCL(const ir::Module &M, const Contents &Defined,
                 const Names &Named, llvm::raw_ostream &OS);

/// Lays \p Text out with Clang's format library, unless a line is beyond it.
std::string formatOpenCL(llvm::StringRef Text);

} // namespace cuclid

#endif
