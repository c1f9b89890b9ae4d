#ifndef CUCLID_COMPILE_EDITABLE_H
#define CUCLID_COMPILE_EDITABLE_H

#include "Compile/Program.h"
#include "Print/Names.h"

namespace cuclid {

/// Describes \p Text, which was printed from the other arguments.
Program::Editable describeForEditing(const ir::Module &M,
                                     const Contents &Defined,
                                     const Names &Named, llvm::StringRef Text,
                                     llvm::ArrayRef<Program::Kernel> Rows);

} // namespace cuclid

#endif
