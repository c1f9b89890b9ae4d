// The names that OpenCL C, its compilers or our helpers have taken.
#ifndef CUCLID_PRINT_RESERVED_H
#define CUCLID_PRINT_RESERVED_H

#include "llvm/ADT/StringRef.h"

namespace cuclid {

/// A keyword, type or macro: nothing may have this name.
bool isReservedEverywhere(llvm::StringRef Name);

/// That, or a built-in function, which only a local or a member may shadow.
bool isReservedAtFileScope(llvm::StringRef Name);

/// That, or a word that attributes and our macros use, which no macro may take.
bool isReservedForMacros(llvm::StringRef Name);

} // namespace cuclid

#endif
