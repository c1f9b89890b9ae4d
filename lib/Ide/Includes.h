// A quick look at #include lines, with no preprocessing. It may be wrong, so it
// only guides choices that are safe either way.
#ifndef CUCLID_IDE_INCLUDES_H
#define CUCLID_IDE_INCLUDES_H

#include "Project/Database.h"
#include <map>

namespace cuclid {

struct IncludeLine {
  /// A part of the text, without its line break.
  llvm::StringRef Text;
  /// From 0.
  unsigned Number;

  /// What is between the quotes or the angle brackets.
  llvm::StringRef name() const;
  /// Does it name a file of the same name as \p Path, in whatever folder?
  bool names(llvm::StringRef Path) const;
};

std::vector<IncludeLine> includeLines(llvm::StringRef Text);

/// The project's headers that CUDA sources include, directly or not, each with
/// the first of the \p Units that does.
std::map<std::string, const SourceUnit *>
cudaHeaders(llvm::ArrayRef<SourceUnit> Units);

} // namespace cuclid

#endif
