// The dependency files that compilers write for Make and Ninja.
#ifndef CUCLID_DRIVER_MAKERULE_H
#define CUCLID_DRIVER_MAKERULE_H

#include "Driver/Files.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuclid {

/// A file's name as Make must see it.
std::string escapeForMake(llvm::StringRef Path);

/// "Target : Files". With \p Phony, each file but the first also gets an empty
/// rule, so that deleting it does not stop Make. \p Target is not escaped.
std::string writeMakeRule(llvm::StringRef Target,
                          llvm::ArrayRef<std::string> Files, bool Phony);

/// The prerequisites of the first rule in \p Text.
Strings readMakeRule(llvm::StringRef Text);

} // namespace cuclid

#endif
