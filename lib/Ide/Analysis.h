// What the language server knows of one text, and how it finds that out.
#ifndef CUCLID_IDE_ANALYSIS_H
#define CUCLID_IDE_ANALYSIS_H

#include "Driver/Files.h"
#include "Frontend/Parse.h"
#include "Project/Facts.h"

namespace cuclid {

struct Analysis {
  FileFacts Facts;
  /// The user's files that were read.
  Strings Read;

  std::string encode() const;
  static Analysis decode(llvm::StringRef Text);
};

enum class Depth : uint8_t {
  /// Leaves out the host side, and the library templates that only host code
  /// uses: one call of thrust::sort takes seconds, and rarely changes what the
  /// user is told.
  Draft,
  Whole,
};

/// Translates for the portable target, and leaves the OpenCL unformatted. Under
/// -rdc, what other files define is taken to do nothing. \p How is asked once
/// the source has been read.
Analysis analyse(ParseRequest Request, llvm::function_ref<Depth()> How,
                 Diagnostics &Diags);

} // namespace cuclid

#endif
