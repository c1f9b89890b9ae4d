#ifndef CUCLID_PORT_MERGE_H
#define CUCLID_PORT_MERGE_H

#include "Driver/Files.h"

namespace cuclid {

/// \p Text with no byte order mark, and with LF for CRLF.
std::string plainText(llvm::StringRef Text);

struct Merged {
  /// With markers around each conflict.
  std::string Text;
  bool HasConflicts;
};

/// Makes in \p Edited the changes that lead from \p Base to \p New, and keeps
/// its line ends. In OpenCL, an edit stays with its definition. Writes its
/// working files to \p Scratch.
llvm::Expected<Merged> mergeEdits(llvm::StringRef Base, llvm::StringRef Edited,
                                  llvm::StringRef New, bool IsOpenCL,
                                  llvm::StringRef Scratch);

/// The share of their lines of code that two texts have in common, from 0 to 1.
double likeness(llvm::StringRef A, llvm::StringRef B);

} // namespace cuclid

#endif
