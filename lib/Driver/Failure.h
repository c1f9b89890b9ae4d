// Why a command could not do its job. Faults in the user's code are
// Diagnostics.
#ifndef CUCLID_DRIVER_FAILURE_H
#define CUCLID_DRIVER_FAILURE_H

#include "llvm/Support/Error.h"

namespace cuclid {

/// What a crash prints before the stack trace.
constexpr const char *BugReportMessage =
    "This is a bug in Cuclid " CUCLID_VERSION ". Please report it on the "
    "project's issue tracker,\nwith all that follows and the source file, "
    "which "
    "`cuclid-nvcc -E` joins with its headers.\n";

/// What went wrong, and what the user can do about it.
llvm::Error failure(const llvm::Twine &Message, const llvm::Twine &Hint = "");

/// A failure whose messages are on stderr already.
llvm::Error reportedFailure();

/// Prints \p Result, if it is an error, and returns the exit code for it.
int conclude(llvm::StringRef Tool, llvm::Error Result);

} // namespace cuclid

#endif
