#ifndef CUCLID_TOOL_CUCLID_FLAGS_H
#define CUCLID_TOOL_CUCLID_FLAGS_H

#include "Driver/Files.h"
#include "llvm/ADT/ArrayRef.h"
#include <variant>

namespace cuclid {

/// An option of a subcommand, and where it goes. A `bool` takes no value, and
/// only `Strings` may be given more than once. A value follows a space or '=',
/// or touches a one-letter name, as in -j8.
struct Flag {
  llvm::StringRef Name;
  std::variant<bool *, unsigned *, std::string *, Strings *> Into;
};

/// An argument that is none of \p Flags goes to \p Others, if there is one.
llvm::Error parseFlags(llvm::ArrayRef<std::string> Args,
                       llvm::ArrayRef<Flag> Flags, Strings *Others = nullptr);

} // namespace cuclid

#endif
